// Writes packages/project/src/plugins/builtins.json. It needs Ruby and Puppet, and never loads Facter.
//
//   node scripts/builtins.mjs --puppet LIB_OF_7 --puppet LIB_OF_8 --modules DIR --facter LIB --bolt CHECKOUT
//
// --modules holds the agent's `*_core` modules, and `scheduled_task` as `scheduled_task_core`.
// Facter's and Bolt's files are only read as text.
// Where the versions of Puppet differ, whatever one of them accepts is accepted.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import glob from 'fast-glob';
import { createJiti } from 'jiti';
import { parse as parseYaml } from 'yaml';

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(path, 'utf8');
const union = (a = [], b = []) => [...new Map([...a, ...b].map((item) => [JSON.stringify(item), item])).values()];
const jiti = createJiti(import.meta.url);
const { readFunction } = await jiti.import('../packages/project/src/plugins/ruby-functions.ts');
const { Lines } = await jiti.import('../grammar/src/lines.ts');

const text = { type: 'string' };
const { values: options } = parseArgs({
  options: { puppet: { ...text, multiple: true }, modules: text, facter: text, bolt: text },
});

/** The agent's core types, with their namevars. One whose module is not at hand stays open. */
const CORE_TYPES = {
  augeas: ['name'],
  cron: ['name'],
  host: ['name'],
  mount: ['name'],
  scheduled_task: ['name'],
  selboolean: ['name'],
  selmodule: ['name'],
  ssh_authorized_key: ['name'],
  sshkey: ['name', 'type'],
  yumrepo: ['name'],
  zfs: ['name'],
  zone: ['name'],
  zpool: ['pool'],
};
/** Built-in functions act through Puppet's internals, which reading their text does not show. */
const EFFECTS = {
  declaresResources: ['create_resources', 'realize', 'call'],
  includesClasses: ['include', 'contain', 'require', 'hiera_include', 'create_resources', 'call'],
  looksUpData: ['lookup', 'hiera', 'hiera_array', 'hiera_hash', 'hiera_include', 'call'],
};
/** The legacy facts whose modern path Facter's aliases do not give one to one. */
const MODERN_PATHS = {
  operatingsystemrelease: 'os.release.full',
  operatingsystemmajrelease: 'os.release.major',
  lsbdistrelease: 'os.distro.release.full',
  lsbmajdistrelease: 'os.distro.release.major',
  lsbminordistrelease: 'os.distro.release.minor',
  macosx_productversion: 'os.macosx.version.full',
  macosx_productversion_major: 'os.macosx.version.major',
  macosx_productversion_minor: 'os.macosx.version.minor',
};
/** Their modern counterparts have another unit or shape. */
const NO_EQUIVALENT = /_mb$|^xendomains$/;
/** Puppet registers these apart from its table of types. */
const REGISTERED_TYPES = [
  'Annotation',
  'Deferred',
  'Error',
  'Pcore',
  'Puppet::LookupContext',
  'RubyMethod',
  'Task',
  'Unit',
];
/** The agent adds these to Facter's. */
const AGENT_FACTS = ['clientcert', 'clientversion', 'clientnoop', 'puppetversion', 'agent_specified_environment'];

const data = { metaparameters: {}, resourceTypes: {}, functions: {}, dataTypes: {}, facts: {} };

function mergeAttributes(into, from) {
  for (const [name, attribute] of Object.entries(from)) {
    const known = into[name] ?? attribute;
    into[name] = {
      ...attribute,
      literals: union(known.literals, attribute.literals),
      patterns: union(known.patterns, attribute.patterns),
      exhaustive: known.exhaustive && attribute.exhaustive,
    };
  }
  return into;
}

function mergeProviders(into, from) {
  for (const [name, refused] of Object.entries(from)) {
    const inBoth = Object.entries(into[name] ?? refused).map(([key, values]) => [
      key,
      values.filter((value) => refused[key]?.includes(value)),
    ]);
    into[name] = Object.fromEntries(inBoth.filter(([, values]) => values.length > 0));
  }
  return into;
}

function addFunctions(directory, extra = {}) {
  for (const file of glob.sync('**/*.rb', { cwd: directory })) {
    const name = file.slice(0, -3).replaceAll('/', '::');
    const path = `${directory}/${file}`;
    const found = readFunction({ path, text: read(path), lines: new Lines(read(path)) }, name);
    const known = data.functions[name];
    // The old API has stand-ins for functions that moved to the new one.
    if (found.legacy && known && !known.legacy) continue;
    const signatures = found.signatures.map(({ parameters, block, ...types }) => ({
      parameters: parameters.map((each) => [
        each.dataType.replace(/\s+/g, ' '),
        each.name + (each.repeated ? (each.optional ? '*' : '+') : each.optional ? '?' : ''),
      ]),
      block: block === 'none' ? undefined : block,
      ...types,
    }));
    const effects = Object.keys(EFFECTS).filter((effect) => EFFECTS[effect].includes(name));
    data.functions[name] = {
      signatures: union(known?.signatures, signatures),
      effects,
      open: found.open,
      legacy: found.legacy,
      ...extra,
    };
  }
}

function describeFact({ type, hidden, pattern, elements = {} }) {
  const children = Object.entries(elements).map(([key, child]) => [
    key.replace(/^<.*>$/, '*'),
    describeFact({ ...child, pattern: undefined }),
  ]);
  return { type, legacy: hidden, pattern, children: Object.fromEntries(children) };
}

const coreModules = glob.sync('*_core', {
  cwd: options.modules,
  onlyDirectories: true,
  absolute: true,
  ignore: ['mailalias_core'],
});
for (const lib of options.puppet) {
  const puppet = JSON.parse(
    execFileSync('ruby', ['-I', lib, local('builtins.rb'), ...coreModules], { encoding: 'utf8' }),
  );
  mergeAttributes(data.metaparameters, puppet.metaparameters);
  for (const [name, type] of Object.entries(puppet.resourceTypes)) {
    // The core modules gain values, such as key types, between releases of the agent.
    for (const [key, attribute] of Object.entries(type.attributes))
      attribute.exhaustive &&= !type.coreModule || key === 'ensure';
    data.resourceTypes[name] = {
      ...type,
      attributes: mergeAttributes(data.resourceTypes[name]?.attributes ?? {}, type.attributes),
      providers: mergeProviders(data.resourceTypes[name]?.providers ?? {}, type.providers),
    };
  }
  for (const name of [...puppet.dataTypes, ...REGISTERED_TYPES]) data.dataTypes[name] = {};
  addFunctions(`${lib}/puppet/functions`);
  addFunctions(`${lib}/puppet/parser/functions`);
}
for (const [name, namevars] of Object.entries(CORE_TYPES)) {
  data.resourceTypes[name] ??= { attributes: {}, namevars, coreModule: true, open: true };
}

for (const lib of glob.sync('bolt-modules/*/lib/puppet', {
  cwd: options.bolt,
  onlyDirectories: true,
  absolute: true,
})) {
  addFunctions(`${lib}/functions`, { plansOnly: true });
  for (const path of glob.sync('{datatypes/*.rb,../../types/*.pp}', { cwd: lib, absolute: true })) {
    data.dataTypes[/(?:create_type\('|^type )([\w:]+)/m.exec(read(path))[1]] = { plansOnly: true };
  }
}
// A server with PuppetDB has it too.
data.functions.puppetdb_query.plansOnly = false;
// Bolt makes these aliases when it starts.
for (const name of ['TargetSpec', 'PlanResult']) data.dataTypes[name] = { plansOnly: true };

for (const [name, fact] of Object.entries(
  parseYaml(read(`${options.facter}/schema/facter.yaml`), { uniqueKeys: false }),
)) {
  data.facts[name] = describeFact(fact);
}
// Facter has it, and its schema does not.
data.facts.os.children.windows.children.display_version = { type: 'string' };
for (const path of glob.sync('facter/facts/**/*.rb', { cwd: options.facter, absolute: true }).sort()) {
  const [, modern, alias] = /FACT_NAME = '([\w.]+)'\s+ALIASES = '(\w+)'/.exec(read(path)) ?? [];
  if (alias && !NO_EQUIVALENT.test(alias)) (data.facts[alias] ??= { type: 'string', legacy: true }).modern ??= modern;
}
for (const [name, modern] of Object.entries(MODERN_PATHS)) data.facts[name].modern = modern;
for (const name of AGENT_FACTS) data.facts[name] = { type: name === 'clientnoop' ? 'boolean' : 'string' };

const OPTIONAL = ['literals', 'patterns', 'effects', 'children', 'providers'];
const compact = (key, value) =>
  value === false || value === null || (OPTIONAL.includes(key) && Object.keys(value).length === 0) ? undefined : value;
const sections = Object.entries(data).map(([section, entries]) => {
  const lines = Object.keys(entries)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${JSON.stringify(entries[name], compact)}`);
  return `"${section}":{\n${lines.join(',\n')}\n}`;
});
writeFileSync(local('../packages/project/src/plugins/builtins.json'), `{\n${sections.join(',\n')}\n}\n`);
