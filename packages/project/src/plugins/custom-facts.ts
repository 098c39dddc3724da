import type { Range } from '@pplint/grammar';
import type { Module } from '../model.ts';
import { joinPath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import type { DataEntry } from '../yaml/model.ts';
import { entriesOf } from '../yaml/nodes.ts';
import type { Fact } from './model.ts';
import { customFactsIn } from './ruby-files.ts';

/** Finds more than the facts that a file adds, and spares parsing it for any other name. */
const FACT_CLUE = /\b(?:add|define_fact)[\s(]+:?["']?([\w.-]+)/g;
const TEXT_FACT = /^[ \t\uFEFF]*([\w.-]+)=/dgm;
const SCRIPT_FACT = /\b(?:echo|printf?|puts|Write-(?:Output|Host))[ \t(]+(?:-\w+ )?f?["']?(\w+)=/dgi;

function factAt(path: string, name: string, { start, end }: Range, children = new Map<string, Fact>()): Fact {
  return { name, kind: 'external', location: { path, start, end }, children };
}

function dataFact(path: string, { name, key, value }: DataEntry, prefix = ''): Fact {
  const children = [...entriesOf(value).values()].map(
    (entry) => [entry.name, dataFact(path, entry, `${prefix}${name}.`)] as const,
  );
  return factAt(path, prefix ? prefix + name : name.toLowerCase(), key, new Map(children));
}

const factFilesOf = (project: Project, { directory }: Module): string[] =>
  project.filesBelow(joinPath(directory, 'lib/facter')).filter((path) => path.endsWith('.rb'));

const rubyFactsIn = (project: Project, path: string): Fact[] =>
  customFactsIn(project, path).map((fact) => ({ ...fact, kind: 'custom', children: new Map() }));

function externalFactsOf(project: Project, { directory }: Module): Fact[] {
  return project.filesBelow(joinPath(directory, 'facts.d')).flatMap((path) => {
    if (/\.(?:ya?ml|json)$/.test(path))
      return [...entriesOf(project.data(path)?.root).values()].map((entry) => dataFact(path, entry));
    const matches = project.text(path)?.text.matchAll(path.endsWith('.txt') ? TEXT_FACT : SCRIPT_FACT) ?? [];
    return [...matches].map((match) => {
      const [start, end] = match.indices![1]!;
      return factAt(path, match[1]!.toLowerCase(), { start, end });
    });
  });
}

/** The facts that a module's Ruby and `facts.d` name literally. */
export function factsOf(project: Project, module: Module): Fact[] {
  const custom = factFilesOf(project, module).flatMap((path) => rubyFactsIn(project, path));
  return [...custom, ...externalFactsOf(project, module)];
}

/** For each name, in the order of the modules, its external facts and the paths of the Ruby that may add it. */
export function factIndexOf(project: Project): Map<string, (Fact | string)[]> {
  const index = new Map<string, (Fact | string)[]>();
  const add = (name: string, source: Fact | string): unknown =>
    index.get(name)?.push(source) ?? index.set(name, [source]);
  for (const module of project.modules()) {
    if (!project.inputs.list(module.directory).some(({ name }) => name === 'lib' || name === 'facts.d')) continue;
    for (const path of factFilesOf(project, module))
      for (const [, name] of project.text(path)?.text.matchAll(FACT_CLUE) ?? []) add(name!.toLowerCase(), path);
    for (const fact of externalFactsOf(project, module)) add(fact.name, fact);
  }
  return index;
}

export function firstFact(project: Project, name: string, sources: readonly (Fact | string)[]): Fact | undefined {
  for (const source of sources) {
    const fact = typeof source === 'string' ? rubyFactsIn(project, source).find((it) => it.name === name) : source;
    if (fact) return fact;
  }
  return undefined;
}
