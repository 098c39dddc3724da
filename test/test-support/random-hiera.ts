// Random hierarchies, data and lookup_options, and pplint's three ways to look their keys up.
import { Analysis } from '@pplint/analysis';
import { createCatalogs } from '@pplint/catalog';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import fc from 'fast-check';

const { constantFrom: oneOf, oneof, array, dictionary, record, option } = fc;
const often = (arbitrary, weight) => ({ arbitrary, weight });

export const VARIABLES = { role: 'web', app: 'x/a', none: '', tags: ['b', 'a'] };
export const KEYS = ['m::a', 'm::b', 'c', 'm::a.x', 'm::b.0', 'c.x.y'];

// prettier-ignore
const PLACES = [
  { path: 'common.yaml' }, { path: 'role/%{role}.yaml' }, { path: '%{::app}.yaml' }, { path: '%{none}.yaml' },
  { path: '%{none}/common.yaml' }, { path: 'x/%{none}/b.yaml' }, { path: 'role/%{role}%{none}.yaml' },
  { paths: ['x/b.yaml', 'role/%{role}.yaml', 'x/a.yaml'] }, { glob: 'x/*.yaml' }, { glob: 'x/{b,a}.yaml' },
  { glob: '**/[!b]*.yaml' }, { globs: ['role/%{role}*', 'x/**'] }, { glob: '{x/b,role/%{role}}.yaml' },
  { mapped_paths: ['tags', 'tag', 'x/%{tag}.yaml'] }, { mapped_paths: ['role', 'it', 'role/%{it}.yaml'] },
];
const FILES = ['common.yaml', 'role/web.yaml', 'role/db.yaml', 'x/a.yaml', 'x/b.yaml', '.yaml'];

const plainText = oneOf('p', 'q', 'r', '--p', '--q', '--', '', '12', 'yes');
// prettier-ignore
const interpolated = oneOf(
  '%{role}', "a%{lookup('c')}", "%{alias('c')}", "%{alias('m::b')}", "%{lookup('m::a.x')}", "%{literal('%')}{role}",
  '%{tags.1}', '%{No-Such}', "x%{alias('c')}", "%{lookup('none')}",
);
const scalar = oneof(often(plainText, 30), often(oneOf(1, 2, 1.5, true, false, null), 12), often(interpolated, 1));
const hashOf = (item) => dictionary(oneOf('x', 'y', 'z'), item, { maxKeys: 3, noNullPrototype: true });
const listOf = (item) => array(item, { maxLength: 4 });
const nested = (depth) =>
  depth === 0
    ? scalar
    : oneof(often(scalar, 2), often(listOf(scalar), 3), listOf(nested(depth - 1)), often(hashOf(nested(depth - 1)), 4));

const flag = oneOf(undefined, undefined, false, true);
const deep = record({
  strategy: oneOf('deep'),
  knockout_prefix: option(oneOf('--'), { nil: undefined, freq: 2 }),
  sort_merged_arrays: flag,
  merge_hash_arrays: flag,
});
const keyOptions = record({
  merge: oneof(oneOf('first', 'unique', 'hash', 'deep', { strategy: 'first' }), deep, deep),
  convert_to: oneof(often(oneOf(undefined), 12), oneOf('Integer', 'String', 'Boolean', ['Array', true], 'Sensitive')),
});
const dataFile = (keys, optionNames) =>
  record(
    {
      'm::a': oneof(often(hashOf(nested(2)), 6), nested(2)),
      'm::b': oneof(often(listOf(nested(1)), 6), scalar),
      ...keys,
      lookup_options: dictionary(oneOf(...optionNames), keyOptions, { maxKeys: 2, noNullPrototype: true }),
    },
    { requiredKeys: [], noNullPrototype: true },
  );
const IN_MODULE = ['m::a', 'm::b', '^m::', '^m::[ab]', "m::%{literal('a')}"];

const levels = (maxLength) =>
  array(oneOf(...PLACES), { minLength: 1, maxLength }).map((all) => all.map((it, at) => ({ name: `L${at}`, ...it })));
const folder = (prefix, file) => record(Object.fromEntries(FILES.map((name) => [prefix + name, file])));

/** The files of an environment. JSON is YAML too. */
export const randomHiera = record({
  site: folder('data/', dataFile({ c: nested(2) }, [...IN_MODULE, 'c', '^.'])),
  module: folder('modules/m/data/', dataFile({}, IN_MODULE)),
  hierarchy: levels(4),
  own: record({ hierarchy: levels(2), default_hierarchy: levels(2) }, { requiredKeys: ['hierarchy'] }),
}).map(({ site, module, hierarchy, own }) => {
  const configs = { 'hiera.yaml': { version: 5, hierarchy }, 'modules/m/hiera.yaml': { version: 5, ...own } };
  const texts = Object.entries({ ...configs, ...site, ...module }).map(([name, data]) => [name, JSON.stringify(data)]);
  return { ...Object.fromEntries(texts), 'modules/m/manifests/init.pp': 'class m {}' };
});

function open(files, code) {
  const all = Object.entries({ ...files, 'manifests/site.pp': code }).map(([name, text]) => [`/repo/${name}`, text]);
  return new Workspace(new Inputs(new MemoryHost(Object.fromEntries(all))), {}).projectOf('/repo');
}

export const assignments = (variables) =>
  Object.entries(variables)
    .map(([name, value]) => `$${name} = ${JSON.stringify(value)}\n`)
    .join('');

/** Each answer is `{ value }`, or `missing`, `fails` or `unknown`. */
export function plainAnswers(files) {
  const { hiera } = open(files, '');
  const scope = ({ name, keys }) =>
    keys.length === 0 ? VARIABLES[name] : Array.isArray(VARIABLES[name]) ? VARIABLES[name][keys[0]] : undefined;
  return KEYS.map((key) => {
    const { result } = hiera.lookup(key, scope);
    if (result.status === 'found') return { value: result.value };
    return result.reason?.startsWith('Puppet fails') ? 'fails' : result.status;
  });
}

/** With `isConditional`, the lookup is made while the role is a fact, and its result is read where that is `web`. */
export function evaluatedAnswers(files, isConditional = false) {
  const { role, ...others } = VARIABLES;
  const use = `if $role == '${role}' { notify { 'n': message => [$value] } }`;
  const nodes = KEYS.map((key, at) => `node n${at} { $value = lookup('${key}', undef, undef, '?') ${use} }\n`);
  const catalogs = createCatalogs(
    new Analysis(open(files, assignments(isConditional ? others : VARIABLES) + nodes.join(''))),
  );
  return catalogs.siteEntryPoints().map((entryPoint) => {
    const catalog = catalogs.evaluate(entryPoint);
    const faults = [...catalog.faults('interpolation'), ...catalog.faults('refusedLookup')];
    // Another role's data may be at fault.
    if (faults.length > 0) return isConditional ? 'unknown' : 'fails';
    const [value] = catalog.resources.find(({ title }) => title === 'n').attributes.get('message').value ?? [];
    return value === undefined ? 'unknown' : value === '?' ? 'missing' : { value };
  });
}
