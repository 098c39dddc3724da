// Proves the safe fixes on real classes: Puppet must compile the same catalog before and after `pplint check --fix`.
// Usage: npm run build && unshare -n node test/conformance/fixes.mjs MODULES [COUNT]
// MODULES is a modulepath entry, of which a copy is fixed. COUNT classes are tried. It needs Puppet.
import fs from 'node:fs';
import { classNames, compiled, createSite, PPLINT, run } from './site.mjs';

const [modules, count = '150'] = process.argv.slice(2);
if (!modules) throw new Error('usage: fixes.mjs MODULES [COUNT]');
const site = createSite();
fs.cpSync(modules, `${site}/modules`, { recursive: true, dereference: true });

// Published modules already pass most checks, so the copy is given something for those fixes to do.
const UNTIDY = [
  [/^( +ensure +=> .*,\n)((?: +\w+ +=> [^@\n]*,\n)+)/gm, '$2$1'],
  [/=> '([\w./-]+)',$/gm, '=> "$1",'],
  [/\$\{([a-z]\w*)\}(?=\/)/g, '$$$1'],
  [/^( +\w+ \{ )'([a-z]+[-_][a-z]+)':/gm, '$1$2:'],
  [/(=> [A-Z]\w+\[)'([a-z]+[-_][a-z]+)'\]/g, '$1$2]'],
  [/^( +)'([a-z]+[-_][a-z]+)'(?=: +\{)/gm, '$1$2'],
  [/^( +(?:include|contain) )(?=[a-z])/gm, '$1::'],
  [/^ +# ([\w ,.]+)$/gm, '\t/* $1 */'],
  [/(?<=[}\]])\n( +)([-~]>) /g, ' $2\n$1'],
];
for (const name of fs.readdirSync(`${site}/modules`, { recursive: true })) {
  if (!/^\w+\/manifests\/.*\.pp$/.test(name)) continue;
  const file = `${site}/modules/${name}`;
  fs.writeFileSync(
    file,
    UNTIDY.reduce((text, [from, to]) => text.replace(from, to), fs.readFileSync(file, 'utf8')),
  );
}

const pplint = (...args) => JSON.parse(run(site, process.execPath, [PPLINT, ...args, '--format', 'json']));
const fixing = pplint('rules')
  .filter(({ fix }) => fix)
  .map(({ name }) => name);
const check = (...args) =>
  pplint('check', 'modules', '--no-config', '--no-cache', '--only-checks', fixing.join(), ...args);
const safeFixes = (findings) => findings.filter(({ fix }) => fix?.safety === 'safe');

const names = classNames(modules).slice(0, Number(count));
const compileAll = (wanted) => [...compiled(site, wanted)];
const before = compileAll(names);
const fixes = safeFixes(check());
const left = safeFixes(check('--fix'));
const after = compileAll(names);

/** The resources in their order, which is the order that an agent applies them in. */
const textsOf = ({ ok, phase, resources }) =>
  ok ? resources.map((each) => JSON.stringify(each)) : [`fails in ${phase}`];
const changed = before.filter((old, index) => {
  const [was, is] = [textsOf(old), textsOf(after[index])];
  const at = was.findIndex((text, place) => text !== is[place]);
  if (at === -1 && was.length === is.length) return false;
  console.log(`${old.name}:\n- ${was.at(at)}\n+ ${is.at(at)}`);
  return true;
});

const compiling = before.filter(({ ok }) => ok);
const declared = new Set(
  compiling.flatMap(({ resources }) =>
    resources.map(([type, title]) => (type === 'Class' ? title : type).toLowerCase()),
  ),
);
const nameOf = (file) => file.replace(/^modules\/|\/manifests|(\/init)?\.pp$/g, '').replaceAll('/', '::');
const proven = fixes.filter(({ path }) => declared.has(nameOf(path)));
const byRule = {};
for (const { rule } of proven) byRule[rule] = (byRule[rule] ?? 0) + 1;
console.table(byRule);
console.log(
  `${compiling.length} of ${names.length} classes compile, to ${compiling.reduce((sum, { resources }) => sum + resources.length, 0)} resources. ` +
    `Of ${fixes.length} safe fixes, ${proven.length} lie in their code and ${left.length} are left. ${changed.length} catalogs changed.`,
);
process.exitCode = changed.length === 0 && proven.length > 0 ? 0 : 1;
