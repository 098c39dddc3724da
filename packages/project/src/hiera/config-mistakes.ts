import type { Range } from '@pplint/grammar';
import type { DataMap, DataNode, DataProblem } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { callsFunction, parseInterpolation } from './interpolation.ts';

export const FUNCTION_KEYS = ['data_hash', 'lookup_key', 'data_dig', 'hiera3_backend'];
const LOCATION_KEYS = ['path', 'paths', 'glob', 'globs', 'uri', 'uris', 'mapped_paths'];
const HIERARCHIES = ['hierarchy', 'plan_hierarchy', 'default_hierarchy'];
const TOP_KEYS = ['version', 'defaults', ...HIERARCHIES];
const DEFAULTS_KEYS = ['datadir', 'options', 'data_hash', 'lookup_key', 'data_dig'];
const LEVEL_KEYS = ['name', 'v4_data_hash', 'hiera3_backend', ...DEFAULTS_KEYS, ...LOCATION_KEYS];
const VERSION_4_LEVEL_KEYS = ['name', 'backend', 'datadir', 'path', 'paths'];
const OPTION_NAME = /^[A-Za-z](?::?[\w-]*[A-Za-z\d])?$/;

const isNull = (node: DataNode | undefined): boolean => !node || (node.kind === 'scalar' && node.value === null);
const isOpaque = (node: DataNode): boolean => node.kind === 'unknown' && !node.isSymbol;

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
      const [first, second] = [...node.entries.values()].filter(
        ({ name }) => group.includes(name) && allowed.includes(name),
      );
      if (second) this.report(second.key, `${place} cannot have both '${first!.name}' and '${second.name}'`);
    }
    for (const { name, key, value } of node.entries.values()) {
      if (!allowed.includes(name) || isOpaque(value)) continue;
      const isList = name.endsWith('s') && name !== 'options';
      if (name === 'options') this.options(key, value);
      else if (name === 'hiera3_backend' && this.#layer !== 'global')
        this.report(key, "'hiera3_backend' works only in the server's global hiera.yaml");
      else if (
        isList !== (value.kind === 'list') ||
        !itemsOf(value).every((item) => stringOf(item) || isOpaque(item))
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
      if (!OPTION_NAME.test(option.name))
        this.report(option.key, "an option's name starts with a letter, and has only letters, digits, _ and -");
      else if (option.name === 'path' || option.name === 'uri')
        this.report(option.key, `Hiera reserves the option '${option.name}'`);
    }
  }

  interpolation(node: DataNode): void {
    if (node.kind === 'list') for (const item of node.items) this.interpolation(item);
    for (const { value } of entriesOf(node).values()) this.interpolation(value);
    if (node.kind === 'unknown' && node.isSymbol) this.report(node, 'a value that starts with a colon needs quotes');
    const text = stringOf(node) ?? '';
    const invalid = parseInterpolation(text).find(
      (part) => typeof part !== 'string' && part.kind === 'invalid' && part.fails,
    );
    if (callsFunction(text)) this.report(node, 'hiera.yaml can interpolate variables only, and no functions');
    else if (typeof invalid === 'object' && invalid.kind === 'invalid') this.report(node, invalid.message);
  }

  /** The levels of a hierarchy, each with the place for a mistake in it. */
  *levels(root: DataMap, name: string): Generator<{ level: DataMap; at: Range }> {
    const { key, value } = root.entries.get(name) ?? {};
    if (!key || !value || (name === 'hierarchy' && isNull(value))) return;
    if (value.kind !== 'list') return this.report(key, `'${name}' takes a list of levels`);
    const names = new Set<string | undefined>();
    for (const level of value.items) {
      if (level.kind !== 'map') {
        this.report(level, "a level is a hash with a 'name' and a 'path'");
        continue;
      }
      const title = fieldOf(level, 'name');
      const at = title ?? level.entries.values().next().value?.key ?? level;
      // Only Bolt looks at the names in a plan_hierarchy.
      const isRepeated = names.has(stringOf(title)) && name !== 'plan_hierarchy';
      if (!title) this.report(at, "this level has no 'name'");
      else if (isRepeated) this.report(at, `two levels are named '${stringOf(title)}'`);
      names.add(stringOf(title));
      yield { level, at };
    }
  }

  version5(root: DataMap): void {
    this.keys(root, TOP_KEYS, 'hiera.yaml');
    const { key, value: defaults } = root.entries.get('defaults') ?? {};
    if (defaults?.kind === 'map') this.settings(defaults, DEFAULTS_KEYS, "'defaults'");
    else if (key && !isNull(defaults)) this.report(key, "'defaults' takes a hash");
    const hasFunction = (node: DataNode | undefined): boolean =>
      [...FUNCTION_KEYS, 'v4_data_hash'].some((each) => fieldOf(node, each));
    for (const name of HIERARCHIES) {
      for (const { level, at } of this.levels(root, name)) {
        this.settings(level, LEVEL_KEYS, 'a level');
        if (!isNull(defaults) && !hasFunction(defaults) && !hasFunction(level))
          this.report(at, "this level names no backend, and 'defaults' names none: add `data_hash: yaml_data`");
      }
    }
    const fallback = root.entries.get('default_hierarchy');
    if (fallback && this.#layer !== 'module')
      this.report(fallback.key, "only a module's hiera.yaml can have a 'default_hierarchy'");
  }

  version4(root: DataMap): void {
    this.keys(root, ['version', 'datadir', 'hierarchy'], 'hiera.yaml of version 4');
    for (const { level, at } of this.levels(root, 'hierarchy')) {
      this.keys(level, VERSION_4_LEVEL_KEYS, 'a level of version 4');
      const backend = fieldOf(level, 'backend');
      if (!backend) this.report(at, "this level has no 'backend'");
      else if (!/^(?:yaml|json|hocon)$/.test(stringOf(backend) ?? ''))
        this.report(backend, 'version 4 has only the backends yaml, json and hocon');
    }
  }

  /** A file without a version is of version 3. */
  version3(root: DataMap): void {
    const hierarchy = root.entries.get('hierarchy');
    const hasNewLevels = itemsOf(hierarchy?.value).some(({ kind }) => kind === 'map');
    const newer = hasNewLevels ? hierarchy : root.entries.get('defaults');
    if (newer) this.report(fieldOf(root, 'version') ?? newer.key, 'this needs `version: 5`');
  }
}

/** What makes Puppet refuse a `hiera.yaml` as it loads it. */
export function mistakesIn(root: DataMap, version: number, layer: Layer): DataProblem[] {
  const checker = new Checker(layer);
  const declared = fieldOf(root, 'version');
  if (isNull(declared)) checker.version3(root);
  else if (declared?.kind !== 'scalar' || typeof declared.value !== 'number' || declared.isFloat)
    checker.report(declared!, 'the version is a whole number, without quotes');
  else if (version === 5) checker.version5(root);
  else if (version === 4) checker.version4(root);
  else if (version === 3) checker.version3(root);
  else checker.report(declared, 'the version must be 5');
  return checker.mistakes;
}
