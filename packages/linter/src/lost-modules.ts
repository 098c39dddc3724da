// One revision cannot tell a module that is gone from one that only the server has. Two can.
import type { Location, Project } from '@pplint/project';
import type { Finding } from './finding.ts';
import type { CheckResult, Linter } from './linter.ts';
import type { Session } from './session.ts';
import { findSuppressions, suppressionOf } from './suppression.ts';
import { toFinding } from './to-finding.ts';

const RULE = 'undeclared_dependency';

const deploys = (project: Project, name: string): boolean =>
  project.module(name) !== undefined || project.puppetfile()?.modules.some((each) => each.name === name) === true;

/** Whether the Puppetfile, if there is one, names all that it installs. */
function listsAll(project: Project): boolean {
  const puppetfile = project.puppetfile();
  return !puppetfile || (puppetfile.complete && !puppetfile.resolvesDependencies);
}

/** The first use in the file: in code, or as a class in a list of the data. */
function useIn({ project, analysis }: Session, path: string, name: string): Location | undefined {
  const text = project.text(path)?.text;
  if (!text?.toLowerCase().includes(name)) return undefined;
  if (project.fileKind(path) === 'hieraData') {
    const match = new RegExp(`(?<=(?:- |[[,]) ?['"]?)${name}(?:::\\w+)*(?=['"]? *(?:[,\\]#]|$))`, 'm').exec(text);
    return match ? { path, start: match.index, end: match.index + match[0].length } : undefined;
  }
  const file = /\.e?pp$/.test(path) ? project.source(path) : undefined;
  const use = (file ? analysis.references(file) : []).find((reference) => {
    const found = reference.use === 'test' ? undefined : analysis.locate(reference);
    return (
      found?.status === 'unknown' && found.absentModule === name && analysis.reach(file!, reference.node) !== 'never'
    );
  });
  return use && { path, start: use.start, end: use.end };
}

/** An error for each file that still uses a module which an earlier revision deployed, and the checked one does not. */
export async function usesOfLostModules(site: CheckResult, earlier: () => readonly Linter[]): Promise<Finding[]> {
  const absent = site.blindSpots.flatMap(({ kind, subject }) =>
    kind === 'module' && /^\w+$/.test(subject) ? subject : [],
  );
  const findings: Finding[] = [];
  for (const session of site.sessions) {
    const { project } = session;
    if (project.kind !== 'environment' || !listsAll(project)) continue;
    for (const name of absent.filter((each) => !deploys(project, each))) {
      const before = await Promise.all(earlier().map((linter) => linter.session(project.root)));
      if (!before.some((old) => deploys(old.project, name))) continue;
      for (const path of site.files.filter((each) => session.isOwn(each))) {
        const at = useIn(session, path, name);
        const enabled = at && session.configuration.rulesFor(path).find(({ rule }) => rule.name === RULE);
        if (!enabled) continue;
        const file = (path.endsWith('pp') ? project.source(path) : project.text(path))!;
        const message = `module ${name} is used here, and this change takes it away`;
        const help = 'keep it on the modulepath or in the Puppetfile, or remove this use';
        const finding = toFinding({ at, message, help }, { ...enabled, severity: 'error' }, () => file);
        if (!suppressionOf(findSuppressions(file), RULE, finding.line)) findings.push(finding);
      }
    }
  }
  return findings;
}
