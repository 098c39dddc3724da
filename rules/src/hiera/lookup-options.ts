import {
  type DataEntry,
  type DataNode,
  entriesOf,
  fieldOf,
  itemsOf,
  matchRegex,
  type Module,
  parseInterpolation,
  regexFault,
  stringOf,
  type TextContext,
} from '@pplint/linter/api';
import { isTextKey, valuesIn } from './data-values.ts';
import { layerOf } from './layer.ts';
import { isLookedUp, isMergedByOptions } from './looked-up.ts';
import { guessAmong, isNull, mergeFaults } from './merge-options.ts';

const OPTIONS = ['merge', 'convert_to'];

/** An empty one is fine alone, but Hiera cannot merge it with that of another file. */
function reportEmpty({ file, project: { hiera }, report }: TextContext, key: DataNode): void {
  for (const own of hiera.sourcesAt(file.path)) {
    const others = hiera
      .sources(own.level.module)
      .filter(
        ({ path, via, level }) =>
          path !== file.path &&
          level.isDefault === own.level.isDefault &&
          (via !== own.via || own.bindings.length === 0),
      )
      .filter(({ path }) => hiera.entries(path)?.has('lookup_options'));
    const sure = others.find(({ bindings }) => bindings.length === 0 || own.bindings.length === 0);
    const path = (sure ?? others[0])?.path;
    if (path === undefined) continue;
    const { start, end } = hiera.entries(path)!.get('lookup_options')!.key;
    return report({
      at: key,
      message: 'lookup_options is empty here, so Hiera cannot merge it with that of another file',
      help: 'remove the key, or give it {}',
      related: [{ at: { path, start, end }, message: 'the other' }],
      unproven: !sure,
    });
  }
}

/** A lookup needs the options, so they cannot need one. Those of a module may ask for keys that are not its own. */
function reportLookups({ report }: TextContext, options: DataNode, module: Module | undefined): boolean {
  const asking = [...valuesIn(options)].filter((node) =>
    parseInterpolation(stringOf(node) ?? '').some(
      (part) => typeof part !== 'string' && 'key' in part && (!module || part.key.startsWith(`${module.name}::`)),
    ),
  );
  for (const at of asking)
    report({ at, message: 'lookup_options cannot look up other keys', help: 'share options with a YAML anchor' });
  return asking.length > 0;
}

function nameFault({ name, key }: DataEntry, module: Module | undefined): string | undefined {
  if (!isTextKey(key)) return 'the keys of lookup_options must be strings';
  if (name.includes('%{')) return undefined;
  if (module && !name.replace(/^\^/, '').startsWith(`${module.name}::`))
    return `the lookup_options of module ${module.name} can name only keys that start with ${module.name}::`;
  const fault = name.startsWith('^') ? regexFault(name) : undefined;
  return fault && `this regular expression is broken: ${fault}`;
}

function mayBeType({ project }: TextContext, node: DataNode | undefined): boolean {
  const text = stringOf(node);
  if (node?.kind === 'unknown' || text?.includes('%{')) return true;
  const name = /^\s*((?:::)?[A-Z]\w*(?:::[A-Z]\w*)*)\s*(?:\[[^]*\]\s*)?$/.exec(text ?? '')?.[1];
  if (name === undefined) return false;
  return project.findRubyDataType(name).status !== 'missing' || project.findTypeAlias(name).status !== 'missing';
}

/** The keys that an entry gives options to. For a pattern, those in the data that have no entry of their own. */
function keysUnder(context: TextContext, name: string, all: DataNode): string[] {
  if (!name.startsWith('^')) return [name];
  const { hiera } = context.project;
  const paths = new Set([...hiera.sources().map(({ path }) => path), context.file.path]);
  const keys = new Set([...paths].flatMap((path) => [...(hiera.entries(path)?.keys() ?? [])]));
  return [...keys].filter((key) => !fieldOf(all, key) && matchRegex(name, key));
}

/** Puppet looks at the options of a key only when it looks that key up. */
function reportOptionsOfKey(context: TextContext, { name, key, value }: DataEntry, all: DataNode): void {
  const { report } = context;
  const isIdle = (isUsed = isLookedUp): boolean => !keysUnder(context, name, all).some((each) => isUsed(context, each));
  if (value.kind === 'unknown' || isNull(value)) return;
  if (value.kind !== 'map') {
    const isIgnored = stringOf(value) !== undefined;
    const message = `${isIgnored ? 'Puppet ignores this: ' : ''}the options of a key must be a hash`;
    return report({
      at: key,
      message,
      help: 'write an option such as `merge: deep` below the key',
      unproven: isIgnored || isIdle(),
    });
  }
  for (const option of value.entries.values()) {
    if (option.name === 'merge') {
      for (const fault of mergeFaults(option.value)) report({ ...fault, unproven: isIdle(isMergedByOptions) });
    } else if (option.name !== 'convert_to') {
      const help = guessAmong(option.name, OPTIONS) ?? 'the options are merge and convert_to';
      report({ at: option.key, message: `Puppet ignores the option '${option.name}' here`, help, unproven: true });
    } else if (!isNull(option.value) && !mayBeType(context, itemsOf(option.value)[0])) {
      report({ at: option.value, message: 'convert_to takes a data type, such as Sensitive', unproven: isIdle() });
    }
  }
}

export function reportLookupOptions(context: TextContext, { key, value }: DataEntry): void {
  const module = layerOf(context);
  if (isNull(value)) return reportEmpty(context, key);
  if (value.kind === 'unknown' || reportLookups(context, value, module)) return;
  if (value.kind !== 'map' && !stringOf(value)?.startsWith('%{alias'))
    context.report({ at: key, message: 'lookup_options must be a hash of keys' });
  for (const entry of entriesOf(value).values()) {
    const message = nameFault(entry, module);
    if (message) context.report({ at: entry.key, message });
    else reportOptionsOfKey(context, entry, value);
  }
}
