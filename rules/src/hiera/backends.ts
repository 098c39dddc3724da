import {
  type DataNode,
  didYouMean,
  entriesOf,
  type HieraConfig,
  type HieraLevel,
  itemsOf,
  type Project,
  type Report,
  stringOf,
} from '@pplint/linter/api';
import { fieldsOf } from './data-values.ts';

/** Puppet's own, each with the key that has to name it. */
const BUILT_IN = new Map([
  ['yaml_data', 'data_hash'],
  ['json_data', 'data_hash'],
  ['hocon_data', 'data_hash'],
  ['eyaml_lookup_key', 'lookup_key'],
]);

const FUNCTION_KEYS = ['data_hash', 'lookup_key', 'data_dig', 'hiera3_backend'];

/** What is written for the level, with the defaults that it does not replace. */
function settingsOf(root: DataNode | undefined, { name, isDefault }: HieraLevel): Map<string, DataNode> {
  const top = fieldsOf(root);
  const levels = itemsOf(top.get(isDefault ? 'default_hierarchy' : 'hierarchy')).map(fieldsOf);
  const own = levels.find((level) => stringOf(level.get('name')) === name) ?? new Map();
  const hasFunction = FUNCTION_KEYS.some((key) => own.has(key));
  const shared = [...fieldsOf(top.get('defaults'))].filter(([key]) => !hasFunction || !FUNCTION_KEYS.includes(key));
  return new Map([...shared, ...own]);
}

/** Puppet calls the backend for each file of the level that exists, or just once if it names none. */
function isCalled(project: Project, level: HieraLevel): boolean {
  if (level.paths.length === 0) return true;
  if (level.isReadable) return project.hiera.sources(level.module).some((source) => source.level === level);
  return level.paths.some(({ kind, template, directory }) =>
    kind === 'path' && template.every((part) => typeof part === 'string')
      ? project.inputs.kind(template.join('')) !== undefined
      : project.filesBelow(directory).length > 0,
  );
}

/** A function that the repository lacks may be on the server, unless its module is here or its name is a slip. */
function missingFunction(project: Project, level: HieraLevel): Report | undefined {
  const { backend } = level;
  const statuses = [project.findRubyFunction(backend).status, project.findFunction(backend).status];
  if (statuses.includes('found')) return undefined;
  const names = [...BUILT_IN.keys()];
  const meant = names.find((name) => name.startsWith(backend)) ?? didYouMean(backend, names);
  const mayBeInModule = statuses.includes('unknown');
  // A module may well have a toml_data, which is as near to yaml_data as a slip is.
  if (mayBeInModule && (!meant || /^(?:toml|xml|eyaml)_data$/.test(backend))) return undefined;
  return {
    at: level,
    message: `there is no function ${backend} to serve this level`,
    help: meant ? `did you mean ${meant}?` : 'add the module that has it',
    unproven: mayBeInModule || (!meant && !backend.includes('::')),
  };
}

function misuse(level: HieraLevel, settings: ReadonlyMap<string, DataNode>): Report | undefined {
  const { backend } = level;
  const key = BUILT_IN.get(backend)!;
  if (FUNCTION_KEYS.some((other) => other !== key && settings.has(other)))
    return { at: level, message: `${backend} is a ${key} function`, help: `write \`${key}: ${backend}\`` };
  if (level.paths.length === 0)
    return { at: level, message: `${backend} needs a path, paths, glob, globs or mapped_paths` };
  if (key !== 'data_hash' || entriesOf(settings.get('options')).size === 0) return undefined;
  const help = "give the options to the levels that need them, and not to 'defaults' or this level";
  return { at: level, message: `${backend} takes no options`, help };
}

/** What makes the backends of a version 5 configuration fail when they are called. */
export function backendFaults(project: Project, config: HieraConfig): Report[] {
  return config.levels.flatMap((level) => {
    const settings = settingsOf(project.data(config.path)?.root, level);
    if (settings.has('hiera3_backend') || settings.has('v4_data_hash')) return [];
    const fault = BUILT_IN.has(level.backend) ? misuse(level, settings) : missingFunction(project, level);
    return fault ? { ...fault, unproven: fault.unproven || !isCalled(project, level) } : [];
  });
}
