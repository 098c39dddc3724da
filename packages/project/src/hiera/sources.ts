import { groupBy, perObject } from '@pplint/base/collections';
import type { Files } from '../files.ts';
import { isInside, joinPath, parentOf } from '../paths.ts';
import { expandGlob } from '../ruby/glob.ts';
import { DATA_FILE } from './data-files.ts';
import { dotted } from './interpolation.ts';
import type { HieraBinding, HieraConfig, HieraPath, HieraSource, HieraVariable } from './model.ts';
import { fill, type Filled, matcherOf } from './path-pattern.ts';

/** Core facts, which never hold a `/`. */
const FLAT =
  /^(?:trusted\.(?:certname|hostname|domain)|(?:facts\.)?(?:os(?:family)?|operatingsystem(?:(?:maj)?release)?|networking|kernel(?:release|(?:maj)?version)?|fqdn|hostname|domain|clientcert|virtual))(?:\.|$)/;

/** No folder or name of the path has two holes or a wildcard. */
const BY_FOLDERS = /^(?!.*[\u{f0000}-\u{fffff}][^/]*[\u{f0000}-\u{fffff}])[^*?[{]*$/u;

type Selection = Pick<HieraSource, 'path' | 'bindings' | 'exact' | 'namespace'>;

/** The files that a path without holes names, in the order of the search. */
export function filesAt({ inputs }: Files, via: HieraPath, text: string): string[] {
  const paths = via.kind === 'glob' ? (expandGlob(inputs, via.directory, text) ?? []) : [joinPath(via.directory, text)];
  return paths.filter((path) => inputs.kind(path) === 'file');
}

/** Also `.yaml`, which `%{unset}.yaml` names. */
function filesBelow(files: Files, directory: string): string[] {
  const visible = files.below(directory);
  const folders = new Set([directory, ...visible.map(parentOf)]);
  const hidden = [...folders].flatMap((folder) =>
    files.inputs
      .list(folder)
      .flatMap(({ name, kind }) => (kind === 'file' && name.startsWith('.') ? joinPath(folder, name) : [])),
  );
  return [...visible, ...hidden];
}

function selectionOf(
  { text, holes }: Filled,
  match: ReturnType<typeof matcherOf>,
  path: string,
): Selection | undefined {
  const values = match(path);
  if (!values) return undefined;
  const others = holes.length > 1 || /[*?[{]/.test(text) ? match(path, true)! : values;
  // Of `%{site}/%{role}.yaml`, only the last is taken to hold a slash.
  const isByFolders = BY_FOLDERS.test(text) && values.slice(0, -1).every((value) => value && !value.includes('/'));
  const bindings = new Map<string, HieraBinding>();
  let exact = true;
  for (const [index, variable] of holes.entries()) {
    const value = values[index];
    // A glob's alternative may leave the variable out.
    if (value === undefined || (value !== others[index] && !isByFolders)) exact = false;
    else if ((bindings.get(dotted(variable))?.value ?? value) !== value) return undefined;
    else bindings.set(dotted(variable), { variable, value });
  }
  return { path, bindings: [...bindings.values()], exact };
}

const boundBy =
  ({ bindings }: Selection) =>
  (variable: HieraVariable): string | undefined =>
    bindings.find((binding) => dotted(binding.variable) === dotted(variable))?.value;

/** With the values that they need, a glob's files are found again, which gives Ruby's order and its view of hidden ones. */
function inGlobOrder(files: Files, via: HieraPath, selections: readonly Selection[]): Selection[] {
  const textOf = (selection: Selection): string | undefined =>
    selection.exact ? fill(via, boundBy(selection))?.text : undefined;
  // Those whose place cannot be told go first, so that no other file is taken to hide them.
  const groups = [...groupBy(selections, textOf)].sort(([a], [b]) => Number(b === undefined) - Number(a === undefined));
  return groups.flatMap(([text, group]) => {
    const byPath = new Map(group.map((selection) => [selection.path, selection]));
    return text === undefined ? group : filesAt(files, via, text).flatMap((path) => byPath.get(path) ?? []);
  });
}

/** The files below each folder that the path can name, and the file of that folder's name. */
function selectionsInTree(files: Files, via: HieraPath, filled: Filled): Selection[] {
  const folders = filled.text.split('/').filter(Boolean);
  const depth = folders.length;
  const match = matcherOf(via, { ...filled, text: folders.join('/') });
  const placed = files.below(via.directory).flatMap((path) => {
    const parts = path
      .slice(via.directory.length + 1)
      .replace(DATA_FILE, '')
      .split('/');
    return DATA_FILE.test(path) && parts.length >= depth ? { path, parts } : [];
  });
  return [...groupBy(placed, ({ parts }) => parts.slice(0, depth).join('/'))].flatMap(([folder, own]) => {
    const selection = selectionOf(filled, match, `${via.directory}/${folder}`);
    return selection
      ? own.map(({ path, parts }) => ({ ...selection, path, namespace: parts.slice(depth).join('::') }))
      : [];
  });
}

function selectionsVia(files: Files, via: HieraPath, home: string): Selection[] {
  const filled = fill(via, () => undefined)!;
  if (filled.holes.length === 0 && via.kind !== 'tree')
    return filesAt(files, via, filled.text).map((path) => ({ path, bindings: [], exact: !via.mapped }));
  // An absolute path with an early variable could otherwise walk the whole disk.
  if (via.directory !== home && isInside(via.directory, home)) return [];
  if (via.kind === 'tree') return selectionsInTree(files, via, filled);
  const match = matcherOf(via, filled);
  const selections = filesBelow(files, via.directory)
    .flatMap((path) => selectionOf(filled, match, path) ?? [])
    .filter((selection) => fill(via, boundBy(selection)));
  return via.kind === 'glob' ? inGlobOrder(files, via, selections) : selections;
}

/** The copies of a hierarchy have most of their paths in common. */
const selectionsByPath = perObject(({ inputs }: Files) => {
  const known = new Map<string, () => Selection[]>();
  return (key: string, find: () => Selection[]): Selection[] =>
    (known.get(key) ?? known.set(key, inputs.lazy(find)).get(key)!)();
});

/** Every file that the configuration can reach, in the order of the search. */
export function sourcesOf(files: Files, config: HieraConfig, home: string): HieraSource[] {
  const found = config.levels.flatMap((level) =>
    (level.isReadable || level.mayHavePlainFiles ? level.paths : []).flatMap((via) => {
      const fixedLength = via.template.every((part) => typeof part === 'string') ? Infinity : via.directory.length;
      const key = JSON.stringify([home, via.kind, via.directory, via.template, via.opening, via.mapped]);
      return selectionsByPath(files)(key, () => selectionsVia(files, via, home))
        .filter(({ path }) => level.isReadable || DATA_FILE.test(path))
        .map((selection) => ({ level, via, selection, fixedLength }));
    }),
  );
  const mostFixed = new Map<string, number>();
  for (const { via, selection, fixedLength } of found) {
    if (via.kind !== 'glob') mostFixed.set(selection.path, Math.max(fixedLength, mostFixed.get(selection.path) ?? 0));
  }
  const hasNoSlash = ({ exact, bindings }: Selection): boolean =>
    exact && bindings.every(({ value }) => !value.includes('/'));
  const withoutSlash = new Set(
    found.flatMap(({ via, selection }) => (via.kind === 'path' && hasNoSlash(selection) ? selection.path : [])),
  );
  return found.map(({ level, via, selection, fixedLength }) => {
    const { path, bindings } = selection;
    // Nobody means `%{role}.yaml` to reach `common.yaml` or `nodes/a.yaml` when another level names those.
    const isFarFetched =
      (fixedLength < (mostFixed.get(path) ?? 0) && (via.kind !== 'glob' || bindings.length > 0)) ||
      bindings.some(
        ({ variable, value }) => value.includes('/') && (withoutSlash.has(path) || FLAT.test(dotted(variable))),
      ) ||
      (fixedLength !== Infinity && path.startsWith('/.', path.lastIndexOf('/')));
    return { ...selection, level, via, isFarFetched, ...(via.mapped && { bindings: [], exact: false }) };
  });
}
