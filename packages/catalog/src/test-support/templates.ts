import { catalogOf } from './site.ts';

const FAULTS = [
  'ruby',
  'bareName',
  'unsetInTemplate',
  'unknownVariable',
  'unknownFunction',
  'missingTemplate',
  'arguments',
];

/** Plain data as Puppet code. */
export function asPuppet(value) {
  if (Array.isArray(value)) return `[${value.map(asPuppet)}]`;
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value !== 'object' || value === null) return String(value ?? 'undef');
  return `{${Object.entries(value).map(([key, item]) => `'${key}' => ${asPuppet(item)}`)}}`;
}

/** What the code's last expression gives in the class `app`, whose module has those files. */
export function evaluated(code, files = {}, options = {}) {
  const lines = code.split('\n');
  const inModule = Object.entries(files).map(([path, text]) => [`modules/app/${path}`, text]);
  const body = [...lines.slice(0, -1), `notify { 'result': message => ${lines.at(-1)} }`].join('\n');
  const site = { 'manifests/site.pp': 'include app', 'modules/app/manifests/init.pp': `class app {\n${body}\n}` };
  const catalog = catalogOf({ ...site, ...Object.fromEntries(inModule) }, 'default', options);
  const { text, value } = catalog.resources.find(({ title }) => title === 'result')?.attributes.get('message') ?? {};
  return { text, value, faults: FAULTS.flatMap((kind) => catalog.faults(kind)), catalog };
}

export const rendered = (template, code = '', options = {}) =>
  evaluated(`${code}\ntemplate('app/a.erb')`, { 'templates/a.erb': template }, options);
