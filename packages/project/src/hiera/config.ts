import type { Range } from '@pplint/grammar';
import type { Files } from '../files.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf, toAbsolute } from '../paths.ts';
import type { DataMap, DataNode } from '../yaml/model.ts';
import { fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { FUNCTION_KEYS, mistakesIn } from './config-mistakes.ts';
import { parseInterpolation, variableOf } from './interpolation.ts';
import type { HieraConfig, HieraLevel, HieraPath } from './model.ts';

const READABLE_BACKENDS = new Set(['yaml_data', 'json_data', 'eyaml_lookup_key']);
const OLD_BACKENDS: Readonly<Record<string, string>> = {
  yaml: 'yaml_data',
  json: 'json_data',
  eyaml: 'eyaml_lookup_key',
};

/** The directory that holds everything which the path can reach. */
export function fixedDirectoryOf(path: string, isGlob = false): string {
  const variablePart = path.search(isGlob ? /%\{|[*?[{]/ : /%\{/);
  return parentOf(variablePart === -1 ? path : `${path.slice(0, variablePart)}x`);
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

function resolveLevel(
  files: Files,
  { path, home, module }: ConfigPlace,
  level: LevelText,
  version: number,
): HieraLevel {
  const datadir = ENVIRONMENT.test(level.datadir)
    ? toAbsolute(level.datadir.replace(ENVIRONMENT, '.'), home)
    : toAbsolute(level.datadir, version === 3 ? home : parentOf(path));
  const directory = fixedDirectoryOf(joinPath(datadir, 'x'));
  const paths = level.paths.map(({ at, ...rest }) => {
    return {
      ...rest,
      path,
      start: at.start,
      end: at.end,
      template: parseInterpolation(toAbsolute(rest.text, datadir)),
    };
  });
  const isHere = isInside(home, directory) && files.inputs.list(directory).length > 0;
  const unseen = paths.find(({ text, kind }) => {
    const pattern = toAbsolute(text, datadir);
    const fixed = pattern.includes('%{') || kind === 'glob' ? fixedDirectoryOf(pattern, kind === 'glob') : pattern;
    return !files.inputs.kind(fixed) && files.mayExistUnseen(home, fixed);
  });
  const isReadable = READABLE_BACKENDS.has(level.backend);
  let opaque: string | undefined;
  if (!isReadable) opaque = `the level '${level.name}' is served by ${level.backend}`;
  else if (!isHere) opaque = `the data of the level '${level.name}' is not in the repository`;
  else if (unseen) opaque = `${unseen.text} is kept out of the repository`;
  const confinedTo = itemsOf(fieldOf(level.options, 'confine_to_keys')).flatMap((node) => stringOf(node) ?? []);
  const { at, name, backend, isDefault = false } = level;
  return {
    path,
    start: at.start,
    end: at.end,
    name,
    module,
    isDefault,
    backend,
    isReadable,
    directory,
    opaque,
    confinedTo,
    paths,
  };
}

/** Puppet reads the symbol `:datadir` as `datadir`. */
function withPlainKeys(map: DataMap): DataMap {
  const convert = (node: DataNode): DataNode =>
    node.kind === 'map'
      ? withPlainKeys(node)
      : node.kind === 'list'
        ? { ...node, items: node.items.map(convert) }
        : node;
  const entries = [...map.entries.values()].map(({ name, key, value }) => ({
    name: name.replace(/^:/, ''),
    key,
    value: convert(value),
  }));
  return { ...map, entries: new Map(entries.map((entry) => [entry.name, entry])) };
}

export function readConfig(files: Files, place: ConfigPlace): HieraConfig | undefined {
  const { path, home, module } = place;
  if (files.inputs.kind(path) !== 'file') return undefined;
  const document = files.data(path);
  if (!document?.readable) return { path, version: 5, readable: false, levels: [], problems: [] };
  const root = document.root?.kind === 'map' ? withPlainKeys(document.root) : undefined;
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
    levels: levels.map((level) => resolveLevel(files, place, level, version)),
    problems,
  };
}
