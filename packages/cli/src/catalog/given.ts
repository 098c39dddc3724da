// What the command line says of the one node that `catalog`, `graph` and `lookup` are about.
import { UserError } from '@pplint/linter';
import type { FactSet, Project } from '@pplint/project';
import type { Options } from '../command.ts';
import { shown } from '../files.ts';
import { refuseProblems } from '../problems.ts';
import { printNotice } from '../terminal.ts';
import { didYouMean } from '../wording.ts';

export const VAR_OPTION = {
  var: { value: 'NAME=VALUE,...', help: 'Set variables or facts, such as role=web,os.family=Debian' },
} as const satisfies Options;

/** By their dotted names, without `facts`. */
export function variablesIn(list: string | undefined): Map<string, string> {
  return new Map(
    (list?.split(',') ?? []).map((item) => {
      const [, name, value] = /^\s*\$?(?:::)?(?:facts\.)?([\w.:]+)=(.*)$/.exec(item) ?? [];
      if (!name) throw new UserError(`--var takes NAME=VALUE, not '${item}'`);
      return [name, value!];
    }),
  );
}

/**
 * The facts of the named node. A file of one node that `--facts` names is for whatever is asked about, even a class.
 * Where that option gives no facts for it, the user is told.
 */
export function factsFor(project: Project, name: string | undefined, isByOption: boolean): FactSet | undefined {
  const { realFacts } = project.entryPoints();
  const { source } = realFacts;
  if (source === undefined) return undefined;
  if (isByOption && project.inputs.kind(source) === 'file') {
    const [only, ...others] = realFacts.read(source).sets.values();
    if (only && others.length === 0) return only;
  }
  const certname = name?.toLowerCase();
  const path = certname === undefined ? undefined : realFacts.fileOf(certname);
  if (path !== undefined) return realFacts.read(path).sets.get(certname!);
  if (name !== undefined || isByOption) refuseProblems(project, realFacts.index().problems);
  if (isByOption) {
    const hint =
      name === undefined ? '; choose a node with --node' : didYouMean(name, [...realFacts.index().files.keys()]);
    printNotice(`${shown(source)} has no facts for ${name ?? 'an unnamed node'}, so none are used${hint}`);
  }
  return undefined;
}
