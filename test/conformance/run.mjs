// Compares `pplint catalog` with the catalogs that Puppet compiles for real classes, with the same facts.
// Usage: npm run build && unshare -n node test/conformance/run.mjs MODULES [COUNT]
// MODULES is a modulepath entry, such as the one that test/oracles/corpus unpacks. It needs Puppet.
import fs from 'node:fs';
import path from 'node:path';
import { classNames, compiled, createSite, FACTS, PPLINT, run } from './site.mjs';

const [modules, count = '120'] = process.argv.slice(2);
if (!modules) throw new Error('usage: run.mjs MODULES [COUNT]');
const site = createSite();
fs.symlinkSync(path.resolve(modules), `${site}/modules`);

const BUILT_IN = new Set(['stage[main]', 'class[main]', 'class[settings]']);
const keyOf = (type, title) => `${type.toLowerCase()}[${/^class$/i.test(type) ? title.toLowerCase() : title}]`;
const total = { classes: 0, errors: 0, certain: 0, absent: 0, expected: 0, found: 0 };

for (const { name, node, ok, resources } of compiled(site, classNames(modules), 20)) {
  if (!ok) continue;
  const args = ['catalog', node, '--enc', 'enc', '--facts', FACTS, '--no-config', '--format', 'json'];
  const ours = JSON.parse(run(site, process.execPath, [PPLINT, ...args]));
  const expected = new Set(resources.map(([type, title]) => keyOf(type, title)).filter((key) => !BUILT_IN.has(key)));
  const named = ours.resources.filter(({ titleKnown, form }) => titleKnown && form === 'regular');
  const found = new Set(named.map(({ type, title }) => keyOf(type, title)));
  const certain = named.filter((resource) => resource.certain).map(({ type, title }) => keyOf(type, title));
  const errors = ours.faults.filter(({ proven }) => proven);
  const absent = certain.filter((key) => !expected.has(key));
  const missed = [...expected].filter((key) => !found.has(key));

  for (const { rule, path: file, line } of errors) console.log(`${name}: false ${rule} at ${file}:${line}`);
  if (absent.length > 0) console.log(`${name}: certain but absent: ${absent.join(', ')}`);
  if (missed.length > 0) console.log(`${name}: missed ${missed.length} of ${expected.size}, such as ${missed[0]}`);
  total.errors += errors.length;
  total.certain += certain.length;
  total.absent += absent.length;
  total.expected += expected.size;
  total.found += expected.size - missed.length;
  if (++total.classes === Number(count)) break;
}

const share = (100 * total.found) / total.expected;
console.log(
  `${total.classes} classes: ${total.errors} errors, ${total.absent} of ${total.certain} certain resources absent, ` +
    `${total.found} of ${total.expected} resources found (${share.toFixed(1)}%)`,
);
process.exitCode = total.classes >= 100 && total.errors === 0 && total.absent === 0 && share >= 90 ? 0 : 1;
