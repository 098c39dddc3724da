import type { Range } from '@pplint/grammar';
import type { DataMap, DataNode, DataProblem } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { parseInterpolation } from './interpolation.ts';

export const FUNCTION_KEYS = ['data_hash', 'lookup_key', 'data_dig', 'hiera3_backend'];
const LOCATION_KEYS = ['path', 'paths', 'glob', 'globs', 'uri', 'uris', 'mapped_paths'];
const TOP_KEYS = ['version', 'defaults', 'hierarchy', 'plan_hierarchy', 'default_hierarchy'];
const DEFAULTS_KEYS = ['datadir', 'options', ...FUNCTION_KEYS];
const LEVEL_KEYS = ['name', 'v4_data_hash', ...DEFAULTS_KEYS, ...LOCATION_KEYS];

const isNull = (node: DataNode | undefined): boolean => !node || (node.kind === 'scalar' && node.value === null);

type Layer = 'global' | 'environment' | 'module';

class Checker {
  readonly #layer: Layer;
  readonly mistakes: DataProblem[] = [];

  constructor(layer: Layer) {
    this.#layer = layer;
  }

  report({ start, end }: Range, message: string): void {
    this.mistakes.push({ start, end, message });
  }

  keys(node: DataMap, allowed: readonly string[], place: string): void {
    for (const { name, key } of node.entries.values()) {
      if (!allowed.includes(name)) this.report(key, `${place} takes no key '${name}'`);
    }
  }

  settings(node: DataMap, allowed: readonly string[], place: string): void {
    this.keys(node, allowed, place);
    for (const group of [FUNCTION_KEYS, LOCATION_KEYS]) {
      const [first, second] = [...node.entries.values()].filter(({ name }) => group.includes(name));
      if (second) this.report(second.key, `${place} cannot have both '${first!.name}' and '${second.name}'`);
    }
    for (const { name, key, value } of node.entries.values()) {
      if (!allowed.includes(name) || value.kind === 'unknown') continue;
      const isList = name.endsWith('s') && name !== 'options';
      if (name === 'options') this.options(key, value);
      else if (name === 'hiera3_backend' && this.#layer !== 'global')
        this.report(key, "'hiera3_backend' works only in the server's global hiera.yaml");
      else if (
        isList !== (value.kind === 'list') ||
        !itemsOf(value).every((item) => stringOf(item) || item.kind === 'unknown')
      ) {
        this.report(key, `'${name}' takes ${isList ? 'a list of strings' : 'one string'}`);
      } else if (itemsOf(value).length === 0) this.report(key, `'${name}' cannot be empty`);
      else if (name === 'mapped_paths' && itemsOf(value).length !== 3) {
        this.report(key, "'mapped_paths' takes three items: a variable, a name for its items, and a path");
      } else if (name !== 'name') for (const item of itemsOf(value)) this.interpolation(item);
    }
  }

  options(key: DataNode, value: DataNode): void {
    if (value.kind !== 'map') this.report(key, "'options' takes a hash");
    for (const option of entriesOf(value).values()) {
      this.interpolation(option.value);
      if (option.name === 'path' || option.name === 'uri')
        this.report(option.key, `Hiera reserves the option '${option.name}'`);
    }
  }

  interpolation(node: DataNode): void {
    const text = stringOf(node) ?? '';
    const invalid = parseInterpolation(text).find(
      (part) => typeof part !== 'string' && part.kind === 'invalid' && part.fails,
    );
    if (/%\{\s*\w+\((?:"[^"]+"|'[^']+')\)\s*\}/.test(text))
      this.report(node, 'hiera.yaml can interpolate variables only, and no functions');
    else if (typeof invalid === 'object' && invalid.kind === 'invalid') this.report(node, invalid.message);
  }

  hierarchy(root: DataMap, name: string): void {
    const { key, value } = root.entries.get(name) ?? {};
    if (!key || !value || isNull(value)) return;
    if (value.kind !== 'list') return this.report(key, `'${name}' takes a list of levels`);
    const defaults = fieldOf(root, 'defaults');
    const hasFunction = (node: DataNode | undefined): boolean =>
      [...FUNCTION_KEYS, 'v4_data_hash'].some((each) => fieldOf(node, each));
    const names = new Set<string | undefined>();
    for (const level of value.items) {
      if (level.kind !== 'map') {
        this.report(level, "a level is a hash with a 'name' and a 'path'");
        continue;
      }
      const title = fieldOf(level, 'name');
      const at = title ?? level.entries.values().next().value?.key ?? level;
      if (!title) this.report(at, "this level has no 'name'");
      else if (names.has(stringOf(title))) this.report(at, `two levels are named '${stringOf(title)}'`);
      names.add(stringOf(title));
      this.settings(level, LEVEL_KEYS, 'a level');
      if (!isNull(defaults) && !hasFunction(defaults) && !hasFunction(level)) {
        this.report(at, "this level names no backend, and 'defaults' names none: add `data_hash: yaml_data`");
      }
    }
  }
}

/** What makes Puppet refuse a `hiera.yaml`. */
export function mistakesIn(root: DataMap, version: number, layer: Layer): DataProblem[] {
  const checker = new Checker(layer);
  const declared = fieldOf(root, 'version');
  if (stringOf(declared) !== undefined) checker.report(declared!, 'the version is a number, without quotes');
  else if (version === 5) {
    checker.keys(root, TOP_KEYS, 'hiera.yaml');
    const defaults = root.entries.get('defaults');
    if (defaults?.value.kind === 'map') checker.settings(defaults.value, DEFAULTS_KEYS, "'defaults'");
    else if (defaults && !isNull(defaults.value)) checker.report(defaults.key, "'defaults' takes a hash");
    checker.hierarchy(root, 'hierarchy');
    checker.hierarchy(root, 'default_hierarchy');
    const fallback = root.entries.get('default_hierarchy');
    if (fallback && layer !== 'module')
      checker.report(fallback.key, "only a module's hiera.yaml can have a 'default_hierarchy'");
  } else if (declared && version !== 3 && version !== 4) checker.report(declared, 'the version must be 5');
  else if (version === 3 && itemsOf(fieldOf(root, 'hierarchy')).some(({ kind }) => kind === 'map')) {
    checker.report(declared ?? root.entries.get('hierarchy')!.key, 'this hierarchy needs `version: 5`');
  }
  return checker.mistakes;
}
