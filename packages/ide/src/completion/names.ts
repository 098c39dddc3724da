import { capitalize, type NameKind } from '@pplint/analysis';
import type { TextFile } from '@pplint/project';
import type { Code } from '../code.ts';
import type { Proposal } from './model.ts';

type Listable = Exclude<NameKind, 'hieraKey'>;

export const keywords = (words: readonly string[]): Proposal[] => words.map((name) => ({ name, kind: 'keyword' }));

/** The file's own module comes first. Once a module's name is typed, no other is read. */
function moduleNames({ analysis, project }: Code, file: TextFile, kind: Listable, typed: string): string[] {
  const typedModule = /^(\w+)[:/]/.exec(typed)?.[1]?.toLowerCase();
  if (typedModule && project.module(typedModule)) return [...analysis.names(kind, typedModule)];
  const own = project.moduleOf(file.path);
  return [...new Set([...(own ? analysis.names(kind, own.name) : []), ...analysis.names(kind)])];
}

export function named(code: Code, file: TextFile, kind: Listable, typed: string): Proposal[] {
  const shownAs = kind === 'template' || kind === 'boltFile' ? 'file' : kind === 'task' ? 'plan' : kind;
  return moduleNames(code, file, kind, typed).map((name) => ({ name, kind: shownAs, entity: { kind, name } }));
}

function withBuiltIn(code: Code, file: TextFile, kind: Listable, typed: string, builtIn: Iterable<string>): string[] {
  return [...new Set([...builtIn, ...moduleNames(code, file, kind, typed)])];
}

const resourceTypeNames = (code: Code, file: TextFile, typed: string): string[] =>
  withBuiltIn(code, file, 'resourceType', typed, code.project.builtins().resourceTypes.keys());

export function resourceTypes(code: Code, file: TextFile, typed: string): Proposal[] {
  const kind = 'resourceType';
  return resourceTypeNames(code, file, typed).map((name) => ({
    name,
    kind,
    snippet: `${name} { '$1':\n\t$0\n}`,
    entity: { kind, name },
  }));
}

/** `Service[`, and the like. */
export function references(code: Code, file: TextFile, typed: string): Proposal[] {
  const kind = 'resourceType';
  return ['class', ...resourceTypeNames(code, file, typed)].map((name) => ({
    name: capitalize(name),
    kind,
    entity: { kind, name },
  }));
}

const isPlanFile = ({ project }: Code, { path }: TextFile): boolean =>
  /^(?:plan|yamlPlan)$/.test(project.fileKind(path) ?? '');

export function functions(code: Code, file: TextFile, typed: string): Proposal[] {
  const builtIn = code.project.builtins().functions;
  const isPlan = isPlanFile(code, file);
  return withBuiltIn(code, file, 'function', typed, builtIn.keys())
    .filter((name) => isPlan || !builtIn.get(name)?.plansOnly)
    .map((name) => ({ name, kind: 'function', snippet: `${name}($0)`, entity: { kind: 'function', name } }));
}

export function dataTypes(code: Code, file: TextFile, typed: string): Proposal[] {
  const builtIn = code.project.builtins().dataTypes;
  const isPlan = isPlanFile(code, file);
  return withBuiltIn(
    code,
    file,
    'dataType',
    typed,
    Array.from(builtIn.values(), ({ name }) => name),
  )
    .filter((name) => isPlan || !builtIn.get(name.toLowerCase())?.plansOnly)
    .map((name) => ({ name, kind: 'dataType', entity: { kind: 'dataType', name: name.toLowerCase() } }));
}
