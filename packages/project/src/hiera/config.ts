import { posix } from 'node:path';
import type { Range } from '@pplint/grammar';
import type { Files } from '../files.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf, toAbsolute } from '../paths.ts';
import { expandBraces, MAX_GLOB_ALTERNATIVES } from '../ruby/glob.ts';
import type { DataMap, DataNode } from '../yaml/model.ts';
import { fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { FUNCTION_KEYS, mistakesIn } from './config-mistakes.ts';
import { asHieraReads } from './data-files.ts';
import { parseInterpolation, variableOf } from './interpolation.ts';
import { fixedPartOf, withMeantDirectories } from './datadir.ts';
import type { HieraConfig, HieraLevel, HieraPath } from './model.ts';

const READABLE_BACKENDS = new Set(['yaml_data', 'json_data', 'eyaml_lookup_key']);
const OLD_BACKENDS: Readonly<Record<string, string>> = {
  yaml: 'yaml_data',
  json: 'json_data',
  eyaml: 'eyaml_lookup_key',
};

/** Splits before the folder with the first variable or wildcard. `base` is the checkout's, and no part of the pattern. */
function splitFixed(base: string, written: string, isGlob: boolean): [directory: string, rest: string] {
  const path = posix.normalize(written);
  const variablePart = path.search(isGlob ? /%\{|[*?[{\\]/ : /%\{/);
  const cut = path.lastIndexOf('/', variablePart === -1 ? Infinity : variablePart) + 1;
  return [toAbsolute(path.slice(0, cut), base), path.slice(cut)];
}

interface LevelText {
  readonly at: Range;
  readonly name: string;
  readonly backend: string;
  readonly datadir: string;
  readonly paths: readonly (Pick<HieraPath, 'kind' | 'text' | 'mapped'> & { readonly at: Range })[];
  readonly options?: DataNode | undefined;
  readonly isDefault?: boolean;
}

function pathsAt(
  level: DataNode,
  keys: readonly string[],
  kind: HieraPath['kind'],
  extension = '',
): LevelText['paths'] {
  return keys
    .flatMap((key) => itemsOf(fieldOf(level, key)))
    .flatMap((at) => (stringOf(at) === undefined ? [] : { at, kind, text: stringOf(at) + extension }));
}

function version5Levels(root: DataNode | undefined): LevelText[] {
  const defaults = fieldOf(root, 'defaults');
  const functionOf = (node: DataNode | undefined): string | undefined =>
    FUNCTION_KEYS.map((key) => stringOf(fieldOf(node, key))).find(Boolean);
  const shared = {
    backend: functionOf(defaults) ?? 'yaml_data',
    datadir: stringOf(fieldOf(defaults, 'datadir')) ?? 'data',
  };
  const read = (level: DataNode, isDefault: boolean): LevelText => {
    const [list, item, at] = itemsOf(fieldOf(level, 'mapped_paths'));
    const variable = variableOf(stringOf(list) ?? '');
    const mapped = variable &&
      at && { at, text: stringOf(at) ?? '', mapped: { list: variable, item: stringOf(item) ?? '' } };
    return {
      at: fieldOf(level, 'name') ?? level,
      name: stringOf(fieldOf(level, 'name')) ?? '',
      backend: functionOf(level) ?? shared.backend,
      datadir: stringOf(fieldOf(level, 'datadir')) ?? shared.datadir,
      paths: mapped
        ? [{ ...mapped, kind: 'mapped' }]
        : [...pathsAt(level, ['path', 'paths'], 'path'), ...pathsAt(level, ['glob', 'globs'], 'glob')],
      options: fieldOf(level, 'options') ?? fieldOf(defaults, 'options'),
      isDefault,
    };
  };
  const levelsAt = (key: string): LevelText[] =>
    itemsOf(fieldOf(root, key)).flatMap((level) => (level.kind === 'map' ? read(level, key !== 'hierarchy') : []));
  const at = { start: 0, end: 0 };
  const common: LevelText = { ...shared, at, name: 'Common', paths: [{ at, kind: 'path', text: 'common.yaml' }] };
  return [
    ...(fieldOf(root, 'hierarchy')?.kind === 'list' ? levelsAt('hierarchy') : [common]),
    ...levelsAt('default_hierarchy'),
  ];
}

function version4Levels(root: DataNode): LevelText[] {
  return itemsOf(fieldOf(root, 'hierarchy')).map((level) => {
    const backend = stringOf(fieldOf(level, 'backend')) ?? 'yaml';
    const hasPaths = fieldOf(level, 'path') ?? fieldOf(level, 'paths');
    return {
      at: level,
      name: stringOf(fieldOf(level, 'name')) ?? '',
      backend: OLD_BACKENDS[backend] ?? backend,
      datadir: stringOf(fieldOf(level, 'datadir') ?? fieldOf(root, 'datadir')) ?? 'data',
      paths: pathsAt(level, hasPaths ? ['path', 'paths'] : ['name'], 'path', `.${backend}`),
    };
  });
}

/** It is written for the server, so its data directory is taken to be the one of that name in the root. */
function version3Levels(root: DataNode): LevelText[] {
  const backends = itemsOf(fieldOf(root, 'backends')).map((node) => stringOf(node) ?? 'yaml');
  return (backends.length > 0 ? backends : ['yaml']).flatMap((backend) => {
    const settings = fieldOf(root, backend);
    const datadir = stringOf(fieldOf(settings, 'datadir')) ?? 'hieradata';
    const extension = stringOf(fieldOf(settings, 'extension')) ?? backend;
    return itemsOf(fieldOf(root, 'hierarchy')).map((at) => ({
      at,
      name: stringOf(at) ?? '',
      backend: OLD_BACKENDS[backend] ?? backend,
      datadir: /^(?:\/|\w:|%\{)/.test(datadir) ? baseName(datadir.replace(/\/$/, '')) : datadir,
      paths: [{ at, kind: 'path', text: `${stringOf(at)}.${extension}` } as const],
    }));
  });
}

interface ConfigPlace {
  readonly path: string;
  /** The directory of the environment or module. */
  readonly home: string;
  readonly module: Module | undefined;
}

/** How a server's configuration names the directory of the environment. */
const ENVIRONMENT = /^\/.*\/%\{(?:::|server_facts\.)?environment\}(?=\/)/;

function resolvePath(
  path: string,
  base: string,
  datadir: string,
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

function whyOpaque(files: Files, home: string, level: Omit<HieraLevel, 'opaque'>): string | undefined {
  const { name, backend, directory, paths, module } = level;
  const { inputs } = files;
  if (!level.isReadable) return `the level '${name}' is served by ${backend}`;
  // A module comes whole, so a folder that it lacks is missing on the server too.
  const isAbsent = module && inputs.kind(directory) === undefined && !files.mayExistUnseen(home, directory);
  if (isAbsent) return undefined;
  if (!isInside(home, directory) || inputs.list(directory).length === 0)
    return `the data of the level '${name}' is not in the repository`;
  if (paths.some(({ kind, text }) => kind === 'glob' && !expandBraces(text)))
    return `a glob of the level '${name}' has more than ${MAX_GLOB_ALTERNATIVES} alternatives`;
  const unseen = paths.find((it) => !inputs.kind(fixedPartOf(it)) && files.mayExistUnseen(home, fixedPartOf(it)));
  return unseen && `${unseen.text} is kept out of the repository`;
}

function resolveLevel(files: Files, { path, home, module }: ConfigPlace, text: LevelText, version: number): HieraLevel {
  const isOnServer = ENVIRONMENT.test(text.datadir);
  const base = isOnServer || version === 3 ? home : parentOf(path);
  const datadir = text.datadir.replace(ENVIRONMENT, '.');
  const { at, name, backend, isDefault = false } = text;
  const level = {
    path,
    start: at.start,
    end: at.end,
    name,
    module,
    isDefault,
    backend,
    isReadable: READABLE_BACKENDS.has(backend),
    directory: splitFixed(base, `${datadir}/x`, false)[0],
    confinedTo: itemsOf(fieldOf(text.options, 'confine_to_keys')).flatMap((node) => stringOf(node) ?? []),
    paths: text.paths.map((each) => resolvePath(path, base, datadir, each)),
  };
  return { ...level, opaque: whyOpaque(files, home, level) };
}

/** What the deprecated setting `data_provider`, in the file at `place.path`, stands for. */
export function providerConfig(files: Files, place: ConfigPlace, provider: 'hiera' | 'function'): HieraConfig {
  const backend = `${place.module?.name ?? 'environment'}::data`;
  const byFunction = { at: { start: 0, end: 0 }, name: backend, backend, datadir: '.', paths: [] };
  const levels = provider === 'hiera' ? version5Levels(undefined) : [byFunction];
  const resolved = levels.map((level) => resolveLevel(files, place, level, 5));
  return { path: place.path, version: 5, readable: true, levels: resolved, problems: [] };
}

export function readConfig(files: Files, place: ConfigPlace): HieraConfig | undefined {
  const { path, home, module } = place;
  if (files.inputs.kind(path) !== 'file') return undefined;
  const document = files.data(path);
  if (!document?.readable) return { path, version: 5, readable: false, levels: [], problems: [] };
  const root = document.root?.kind === 'map' ? (asHieraReads(document.root) as DataMap) : undefined;
  const declared = fieldOf(root, 'version');
  const version = declared?.kind === 'scalar' ? Number(declared.value) : root ? 3 : 5;
  const layer = module ? 'module' : parentOf(path) === home ? 'environment' : 'global';
  const problems = root ? mistakesIn(root, version, layer).map((mistake) => ({ path, ...mistake })) : [];
  const isOld = root && problems.length === 0 && version < 5;
  const levels = isOld ? (version === 3 ? version3Levels(root) : version4Levels(root)) : version5Levels(root);
  return {
    path,
    version,
    readable: true,
    levels: withMeantDirectories(
      files,
      home,
      levels.map((level) => resolveLevel(files, place, level, version)),
    ),
    problems,
  };
}
