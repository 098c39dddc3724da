import type { Inputs } from '../queries/inputs.ts';
import type { Location, SettingFault } from '../model.ts';
import { isPuppetSetting } from './setting-names.ts';

/** The location is that of its line. */
export interface Setting extends Location {
  readonly value: string;
}

export interface EnvironmentConf {
  /** Those that count: the first of each name in the main section. */
  readonly settings: ReadonlyMap<string, Setting>;
  readonly faults: readonly SettingFault[];
}

const SETTINGS = [
  'modulepath',
  'manifest',
  'config_version',
  'environment_timeout',
  'environment_data_provider',
  'static_catalogs',
  'rich_data',
];
const PATH_SETTINGS = SETTINGS.slice(0, 3);

// To Ruby, only ASCII is white space.
const LINE = /[^ \t\n\v\f\r](?:[^\n]*[^ \t\n\v\f\r])?/g;
const SECTION = /^\[([\p{L}\p{N}_]+)\]$/u;
const SETTING = /^([\p{L}\p{N}_]+)[ \t]*=[ \t]*(.*)$/su;
/** Puppet takes the first braces of any value for the owner and mode of a file. */
const BRACES = /\{([^{}]+)\}/;
const FILE_OPTION = /^\s*(?:(?:owner|group)\s*=\s*\w+|mode\s*=\s*\d+)\s*$/;

type Refusal = Pick<SettingFault, 'message' | 'help'>;

function refusalOfLine(line: string): Refusal {
  if (line.startsWith('\uFEFF'))
    return { message: 'the file starts with a byte order mark, which Puppet refuses', help: 'save it without BOM' };
  const help = line.startsWith(';') ? 'a comment starts with #' : undefined;
  return { message: 'this line is not of the form `setting = value`', help };
}

function refusalOfBraces(value: string): Refusal | undefined {
  const [braces, inside] = BRACES.exec(value) ?? [];
  if (!inside || inside.split(',').every((option) => FILE_OPTION.test(option))) return undefined;
  const help = value.includes(`$${braces}`) ? `write $${inside}, without braces` : 'write each path out';
  return { message: `Puppet cannot parse ${braces}: in a value, braces hold the owner and mode of a file`, help };
}

function refusalOfValue(name: string, value: string): Refusal | undefined {
  if (name === 'environment_timeout' && !/^(?:\d+[smhdy]?|unlimited)$/.test(value))
    return { message: `'${value}' is no length of time`, help: 'write 0, a time such as 30s or 5m, or unlimited' };
  if (name === 'static_catalogs' && !/^(?:true|false)$/i.test(value))
    return { message: `'${value}' is neither true nor false` };
  if (!PATH_SETTINGS.includes(name)) return undefined;
  if (name === 'modulepath' && /^(?:true|false)$/i.test(value)) return { message: 'modulepath must be a path' };
  const unknown = value.match(/\$\w+/g)?.find((variable) => !isPuppetSetting(variable.slice(1)));
  if (!unknown) return undefined;
  const help = /base.*mod/i.test(unknown)
    ? 'did you mean $basemodulepath?'
    : 'only settings of Puppet have a value here';
  return { message: `${unknown} is no setting of Puppet`, help };
}

function whyIgnored(name: string, section: string, isSet: boolean): Refusal | undefined {
  if (section !== 'main')
    return { message: `Puppet ignores this line, since it is under [${section}]`, help: 'move it above any section' };
  if (isSet) return { message: `Puppet ignores this line, since ${name} is set above`, help: 'keep one of the two' };
  if (SETTINGS.includes(name)) return undefined;
  return { message: `Puppet ignores '${name}' in this file`, help: `it reads ${SETTINGS.join(', ')}` };
}

/** Undefined if there is no such file, or it cannot be read. */
export function readEnvironmentConf(inputs: Inputs, path: string): EnvironmentConf | undefined {
  const text = inputs.read(path);
  if (typeof text !== 'string') return undefined;
  const settings = new Map<string, Setting>();
  const faults: SettingFault[] = [];
  let section = 'main';
  for (const { 0: line, index: start } of text.matchAll(LINE)) {
    const at = { path, start, end: start + line.length };
    const report = (fault: Refusal | undefined, isRefused: boolean): unknown =>
      fault && faults.push({ ...at, ...fault, isRefused });
    const header = SECTION.exec(line);
    const [, name, written = ''] = SETTING.exec(line) ?? [];
    if (header) section = header[1]!;
    else if (name === undefined) report(line.startsWith('#') ? undefined : refusalOfLine(line), true);
    else {
      const unquoted = written.replace(/^["']|["']$/g, '');
      const value = unquoted.replace(BRACES, '').trimEnd();
      const ignored = whyIgnored(name, section, settings.has(name));
      const refusal = refusalOfBraces(unquoted) ?? (ignored ? undefined : refusalOfValue(name, value));
      report(refusal ?? ignored, refusal !== undefined);
      if (!ignored) settings.set(name, { ...at, value });
    }
  }
  return { settings, faults };
}
