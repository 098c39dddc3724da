import {
  type ClassDefinition,
  type DataEntry,
  perObject,
  type Project,
  type SourceFile,
  Spellings,
  type TextContext,
} from '@pplint/linter/api';

/** What a top-level key means to automatic parameter lookup. */
export type KeyMeaning =
  | { readonly kind: 'fine' | 'free' }
  | {
      readonly kind: 'notAParameter';
      readonly owner: string;
      readonly parameter: string;
      readonly node: ClassDefinition;
      readonly file: SourceFile;
    }
  | { readonly kind: 'ofDefine' | 'ofNoClass'; readonly owner: string; readonly parameter: string };

/** `fine` covers all that cannot be judged. `free` is a key that names nothing in a module. */
export function meaningOf({ file, project }: TextContext, { name, key }: DataEntry): KeyMeaning {
  const holdsAnchor = /^\s*:\s*&/.test(file.text.slice(key.end, key.end + 80));
  if (name === 'lookup_options' || holdsAnchor || !/^[\w:-]+$/.test(name)) return { kind: 'fine' };
  const [, owner, parameter] = /^([a-z][\w:]*)::(\w+)$/.exec(name) ?? [];
  if (!owner || !parameter) return { kind: 'free' };
  const found = project.findClass(owner);
  if (found.status === 'unknown') return { kind: 'fine' };
  if (found.status === 'found') {
    const { node, file: source } = found.value;
    const isParameter = source.recovered || hasParameter(project, owner, parameter);
    return isParameter ? { kind: 'fine' } : { kind: 'notAParameter', owner, parameter, node, file: source };
  }
  if (project.findDefine(owner).status === 'found') return { kind: 'ofDefine', owner, parameter };
  return project.module(owner.split('::')[0]!) ? { kind: 'ofNoClass', owner, parameter } : { kind: 'free' };
}

/** The file's top-level entries, unless it is known that no level reads the file. */
export function entriesToCheck({ file, project }: TextContext): DataEntry[] {
  const { hiera } = project;
  const sources = hiera.sourcesAt(file.path);
  // The keys of a file with sections are only their labels.
  if (sources.some(({ level }) => level.matchesOn)) return [];
  const isRead = sources.length > 0 || ((hiera.config()?.isGuess ?? true) && !project.moduleOf(file.path));
  return isRead && project.kind !== 'loose' ? [...(hiera.entries(file.path)?.values() ?? [])] : [];
}

export const parametersOf = perObject(
  ({ parameters }: ClassDefinition) => new Spellings(parameters?.items.map(({ variable }) => variable.name) ?? []),
);

export function hasParameter(project: Project, className: string, parameter: string): boolean {
  const found = project.findClass(className);
  return found.status === 'found' && parametersOf(found.value.node).find(parameter) === parameter;
}
