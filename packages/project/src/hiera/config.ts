import { posix } from 'node:path';
import type { Files } from '../files.ts';
import { checkoutOf } from '../layout/checkout.ts';
import type { Module } from '../model.ts';
import { isInside, joinPath, parentOf, relativePath, toAbsolute } from '../paths.ts';
import { MAX_GLOB_ALTERNATIVES } from '../ruby/glob.ts';
import type { DataMap, DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { mistakesIn } from './config-mistakes.ts';
import { asHieraReads } from './data-files.ts';
import { fixedPartOf, withMeantDirectories } from './datadir.ts';
import { nameKindOf } from './host-names.ts';
import { inferredPaths } from './inferred-levels.ts';
import { parseInterpolation } from './interpolation.ts';
import {
  type LevelText,
  NOWHERE,
  version3Levels,
  version3MergeBehavior,
  version4Levels,
  version5Levels,
} from './level-texts.ts';
import type { HieraConfig, HieraLevel, HieraPath, HieraVariable } from './model.ts';
import { isBeyondLimit } from './path-pattern.ts';
import { inStore, type PlacedDatadir, placeDatadirs } from './server-paths.ts';

const READABLE_BACKENDS = new Set(['yaml_data', 'json_data', 'eyaml_lookup_key']);

/** Splits before the folder with the first variable or wildcard. `base` is the checkout's, and no part of the pattern. */
function splitFixed(base: string, written: string, isGlob: boolean): [directory: string, rest: string] {
  const path = posix.normalize(written);
  const variablePart = path.search(isGlob ? /%\{|[*?[{\\]/ : /%\{/);
  const cut = path.lastIndexOf('/', variablePart === -1 ? Infinity : variablePart) + 1;
  return [toAbsolute(path.slice(0, cut), base), path.slice(cut)];
}

export interface ConfigPlace {
  readonly path: string;
  /** The directory of the environment or module. */
  readonly home: string;
  readonly module: Module | undefined;
  /** Without one, it is a further configuration beside the one in force. */
  readonly origin?: HieraConfig['origin'];
  readonly storedPathOf?: ((path: string) => string | undefined) | undefined;
}

function resolvePath(
  path: string,
  { base, datadir }: PlacedDatadir,
  { at, ...rest }: LevelText['paths'][number],
): HieraPath {
  const written = posix.isAbsolute(rest.text) ? rest.text : `${datadir}/${rest.text}`;
  const [directory, below] = splitFixed(base, written, rest.kind === 'glob');
  const [first, second] = parseInterpolation(rest.text);
  const isOpening = typeof first === 'object' && typeof second === 'string' && second.startsWith('/');
  const opening = isOpening && first.kind === 'variable' ? first.variable : undefined;
  const template = [joinPath(directory, ''), ...parseInterpolation(below)];
  return { ...rest, path, start: at.start, end: at.end, directory, opening, template };
}

/** `top` is the directory of the checkout, or of the module. */
function whyOpaque(files: Files, top: string, level: Omit<HieraLevel, 'opaque'>): string | undefined {
  const { name, backend, directory, paths, module } = level;
  const { inputs } = files;
  if (!level.isReadable) return `the level '${name}' is served by ${backend}`;
  // A module comes whole, so a folder that it lacks is missing on the server too.
  const isAbsent = module && inputs.kind(directory) === undefined && !files.mayExistUnseen(top, directory);
  if (isAbsent) return undefined;
  if (!isInside(top, directory) || inputs.list(directory).length === 0)
    return `the data of the level '${name}' is not in the repository`;
  if (paths.some(isBeyondLimit))
    return `a glob of the level '${name}' has more than ${MAX_GLOB_ALTERNATIVES} alternatives`;
  const unseen = paths.find((it) => !inputs.kind(fixedPartOf(it)) && files.mayExistUnseen(top, fixedPartOf(it)));
  return unseen && `${unseen.text} is kept out of the repository`;
}

/** The option that is just the node's name. */
function nameAmong(options: DataNode | undefined): HieraVariable | undefined {
  for (const { value } of entriesOf(options).values()) {
    const [part, more] = parseInterpolation(stringOf(value) ?? '');
    if (typeof part === 'object' && part.kind === 'variable' && !more && nameKindOf(part.variable))
      return part.variable;
  }
  return undefined;
}

function resolveLevel(
  files: Files,
  place: ConfigPlace,
  top: string,
  text: LevelText,
  placed: PlacedDatadir,
): HieraLevel {
  const { path, module } = place;
  const { at, name, backend, isDefault = false } = text;
  const isReadable = READABLE_BACKENDS.has(backend);
  const directory = splitFixed(placed.base, `${placed.datadir}/x`, false)[0];
  const mayHavePlainFiles =
    !isReadable && text.paths.length > 0 && isInside(top, directory) && files.inputs.list(directory).length > 0;
  const isTree = (it: LevelText['paths'][number]): boolean =>
    mayHavePlainFiles && it.kind === 'path' && !/\.\w+$/.test(it.text);
  const level = {
    path,
    start: at.start,
    end: at.end,
    name,
    module,
    isDefault,
    backend,
    isReadable,
    mayHavePlainFiles,
    matchesOn: mayHavePlainFiles ? nameAmong(text.options) : undefined,
    directory,
    confinedTo: itemsOf(fieldOf(text.options, 'confine_to_keys')).flatMap((node) => stringOf(node) ?? []),
    paths: text.paths.map((each) => resolvePath(path, placed, isTree(each) ? { ...each, kind: 'tree' } : each)),
  };
  return { ...level, opaque: whyOpaque(files, top, level) };
}

function configOf(files: Files, place: ConfigPlace, version: number, texts: readonly LevelText[]): HieraConfig {
  const { path, home, module, origin = 'found' } = place;
  const { inputs } = files;
  const top = module ? home : checkoutOf(inputs, home);
  const mayGuess = !module && (place.origin !== undefined || version === 3);
  const datadirs = placeDatadirs(
    { inputs, path, home, top, version, mayGuess },
    texts.map(({ datadir }) => datadir),
  );
  const levels = texts.map((text) => {
    const asDeployed = datadirs.get(text.datadir)!;
    const placed = place.storedPathOf ? inStore(asDeployed, place.storedPathOf) : asDeployed;
    return resolveLevel(files, place, placed === asDeployed ? top : placed.base, text, placed);
  });
  const isGuess = origin === 'own' ? [...datadirs.values()].some((it) => it.isGuess) : origin !== 'named';
  return {
    path,
    version,
    origin,
    isGuess,
    readable: true,
    levels: withMeantDirectories(files, home, levels),
    problems: [],
  };
}

/** What the deprecated setting `data_provider`, in the file at `place.path`, stands for. */
export function providerConfig(files: Files, place: ConfigPlace, provider: 'hiera' | 'function'): HieraConfig {
  const backend = `${place.module?.name ?? 'environment'}::data`;
  const byFunction = { at: NOWHERE, name: backend, backend, datadir: '.', paths: [] };
  return configOf(files, place, 5, provider === 'hiera' ? version5Levels(undefined) : [byFunction]);
}

/** The hierarchy that the names in a data directory of the environment speak for. */
export function inferredConfig(files: Files, home: string, directory: string): HieraConfig {
  const levels = inferredPaths(files.inputs, directory).map((text): LevelText => ({
    at: NOWHERE,
    name: text,
    backend: 'yaml_data',
    datadir: relativePath(home, directory),
    paths: [{ at: NOWHERE, kind: 'path', text }],
  }));
  const place = { path: joinPath(home, 'hiera.yaml'), home, module: undefined, origin: 'inferred' } as const;
  return configOf(files, place, 5, levels);
}

export function readConfig(files: Files, place: ConfigPlace): HieraConfig | undefined {
  const { path, home, module } = place;
  if (files.inputs.kind(path) !== 'file') return undefined;
  const document = files.data(path);
  if (!document?.readable) return { ...configOf(files, place, 5, []), readable: false };
  const root = document.root?.kind === 'map' ? (asHieraReads(document.root) as DataMap) : undefined;
  const declared = fieldOf(root, 'version');
  const version = declared?.kind === 'scalar' ? Number(declared.value) : root ? 3 : 5;
  const layer = module ? 'module' : parentOf(path) === home ? 'environment' : 'global';
  const problems = root ? mistakesIn(root, version, layer).map((mistake) => ({ path, ...mistake })) : [];
  const isOld = root && problems.length === 0 && version < 5;
  const levels = isOld ? (version === 3 ? version3Levels(root) : version4Levels(root)) : version5Levels(root);
  const mergeBehavior = version === 3 ? version3MergeBehavior(root, files.text(path)!.text) : undefined;
  return { ...configOf(files, place, version, levels), problems, mergeBehavior };
}
