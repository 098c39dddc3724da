// The levels of a hiera.yaml of each version, as they are written.
import type { Range } from '@pplint/grammar';
import type { DataNode } from '../yaml/model.ts';
import { fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { FUNCTION_KEYS } from './config-mistakes.ts';
import { variableOf } from './interpolation.ts';
import type { HieraPath } from './model.ts';

const OLD_BACKENDS: Readonly<Record<string, string>> = {
  yaml: 'yaml_data',
  json: 'json_data',
  eyaml: 'eyaml_lookup_key',
};
const DEFAULT_DATADIR_3 = '/etc/puppetlabs/code/environments/%{environment}/hieradata';
const DEFAULT_LEVELS_3 = ['nodes/%{::trusted.certname}', 'common'];

/** The place of what no file spells out. */
export const NOWHERE: Range = { start: 0, end: 0 };

export interface LevelText {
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

export function version5Levels(root: DataNode | undefined): LevelText[] {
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
  const at = NOWHERE;
  const common: LevelText = { ...shared, at, name: 'Common', paths: [{ at, kind: 'path', text: 'common.yaml' }] };
  return [
    ...(fieldOf(root, 'hierarchy')?.kind === 'list' ? levelsAt('hierarchy') : [common]),
    ...levelsAt('default_hierarchy'),
  ];
}

export function version4Levels(root: DataNode): LevelText[] {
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

export function version3Backends(root: DataNode): string[] {
  const backends = itemsOf(fieldOf(root, 'backends')).map((node) => stringOf(node) ?? 'yaml');
  return backends.length > 0 ? backends : ['yaml'];
}

export function version3Levels(root: DataNode): LevelText[] {
  const written = itemsOf(fieldOf(root, 'hierarchy')).flatMap((at) =>
    stringOf(at) ? { at, name: stringOf(at)! } : [],
  );
  const levels = written.length > 0 ? written : DEFAULT_LEVELS_3.map((name) => ({ at: NOWHERE, name }));
  return version3Backends(root).flatMap((backend) => {
    const settings = fieldOf(root, backend);
    const datadir = stringOf(fieldOf(settings, 'datadir')) ?? DEFAULT_DATADIR_3;
    const extension = `.${stringOf(fieldOf(settings, 'extension')) ?? (backend === 'hocon' ? 'conf' : backend)}`;
    return levels.map(({ at, name }) => ({
      at,
      name,
      backend: OLD_BACKENDS[backend] ?? backend,
      datadir,
      paths: [{ at, kind: 'path', text: name.endsWith(extension) ? name : name + extension } as const],
    }));
  });
}

/** It is written as a string or as a symbol, whose name only the text has. */
export function version3MergeBehavior(root: DataNode | undefined, text: string): string | undefined {
  const behavior = fieldOf(root, 'merge_behavior');
  return behavior && /\w+/.exec(text.slice(behavior.start, behavior.end))?.[0];
}
