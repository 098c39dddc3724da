// The nodes whose facts the user gives. There may be thousands, so each file is read only when its node is wanted.
import type { ProjectProblem } from '../model.ts';
import { baseName, relativePath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import type { Memo } from '../queries/inputs.ts';
import { defineProjectQuery } from '../queries/project-query.ts';
import { fieldOf, stringOf } from '../yaml/nodes.ts';
import { readFactSets } from './fact-sets.ts';
import type { FactFile, FactIndex, FactSet, RealFacts } from './model.ts';

const EXTENSION = /\.(?:ya?ml|json|facts)$/;

const stemOf = (path: string): string => baseName(path).replace(EXTENSION, '').toLowerCase();

/** The names of a file's nodes, and of their facts that are not Facter's own. */
type Summary = { readonly nodes: readonly string[]; readonly custom: readonly string[] } | ProjectProblem;

/** As JSON. New values for the same facts of the same nodes leave it as it is. */
const summaryOf = defineProjectQuery('nodes with facts', (project, path) => {
  const { sets, problem } = project.entryPoints().realFacts.read(path);
  const names = new Set([...sets.values()].flatMap(({ values }) => [...values.keys()]));
  const custom = [...names].filter((name) => !project.builtins().fact(name));
  return JSON.stringify(problem ?? { nodes: [...sets.keys()], custom });
});

/** Whether some node has a custom fact of that name. */
export const isFactOfSomeNode = defineProjectQuery('fact of some node', (project, name) =>
  project.entryPoints().realFacts.index().custom.has(name),
);

export class FactFiles implements RealFacts {
  readonly source: string | undefined;
  readonly #project: Project;
  readonly #contents: Memo<string, FactFile>;
  readonly index: () => FactIndex;

  constructor(project: Project, source: string | undefined) {
    this.source = source;
    this.#project = project;
    this.#contents = project.inputs.memo((path: string) => this.#parse(path));
    this.index = project.inputs.lazy(() => this.#readAll());
  }

  /** A file that is named after the node spares reading the others. */
  fileOf(name: string): string | undefined {
    const own = this.#paths().find((path) => stemOf(path) === name && this.read(path).sets.has(name));
    return own ?? this.index().files.get(name);
  }

  read(path: string): FactFile {
    const contents = this.#contents(path);
    if (contents.sets.size <= 1) this.#contents.forget(path);
    return contents;
  }

  #paths(): readonly string[] {
    const { source } = this;
    if (source === undefined) return [];
    const isFolder = this.#project.inputs.kind(source) === 'directory';
    return isFolder ? this.#project.filesBelow(source).filter((path) => EXTENSION.test(path)) : [source];
  }

  #parse(path: string): FactFile {
    const text = this.#project.inputs.read(path);
    const sets = typeof text === 'string' ? readFactSets(path, text) : { start: 0, end: 0, message: text.message };
    if (Array.isArray(sets)) return { sets: new Map(sets.map((set) => [this.#nameOf(set, path), set])) };
    return { sets: new Map(), problem: { path, start: sets.start, end: sets.end, message: sets.message } };
  }

  /** Facts that were made on one test machine all have its FQDN, so that counts for less than the name of the file. */
  #nameOf({ certname, trusted, values }: FactSet, path: string): string {
    const stated = certname ?? stringOf(fieldOf(trusted, 'certname')) ?? stringOf(values.get('clientcert'));
    const fqdn = stringOf(fieldOf(values.get('networking'), 'fqdn') ?? values.get('fqdn'))?.toLowerCase();
    const stem = stemOf(path);
    const isByFqdn = fqdn?.startsWith(`${stem}.`) || (path === this.source && !stem.includes('.'));
    return stated?.toLowerCase() ?? ((isByFqdn && fqdn) || stem);
  }

  #readAll(): FactIndex {
    const { source } = this;
    const index: FactIndex = { files: new Map(), custom: new Set(), problems: [] };
    const { files, custom, problems } = index;
    const refuse = (path: string, message: string): number => problems.push({ path, start: 0, end: 0, message });
    if (source === undefined) return index;
    for (const path of this.#paths()) {
      const summary = JSON.parse(summaryOf(this.#project, path)) as Summary;
      if ('message' in summary) {
        problems.push(summary);
        continue;
      }
      for (const name of summary.custom) custom.add(name);
      for (const name of summary.nodes) {
        if (files.has(name)) refuse(path, `the facts of ${name} are also in ${relativePath(source, files.get(name)!)}`);
        else files.set(name, path);
      }
    }
    for (const { path, message } of this.#project.inputs.obstacles(source))
      if (path === source || EXTENSION.test(path)) refuse(path, message);
    if (files.size + problems.length === 0) refuse(source, 'it holds no .yaml, .json or .facts file');
    return index;
  }
}
