// Compares `pplint catalog` with the catalogs that Puppet compiles for real classes, with the same facts.
// Usage: npm run build && unshare -n node test/conformance/run.mjs MODULES [COUNT]
// MODULES is a modulepath entry, such as the one that test/oracles/corpus unpacks. It needs Puppet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const [modules, count = '120'] = process.argv.slice(2);
if (!modules) throw new Error('usage: run.mjs MODULES [COUNT]');
const FACTS = here('facts.json');
const BATCH = 20;

const site = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'conformance-')));
process.on('exit', () => fs.rmSync(site, { recursive: true }));
fs.mkdirSync(`${site}/manifests`);
fs.mkdirSync(`${site}/enc`);
fs.writeFileSync(`${site}/manifests/site.pp`, '');
fs.writeFileSync(`${site}/environment.conf`, 'modulepath = modules\n');
fs.writeFileSync(`${site}/hiera.yaml`, 'version: 5\nhierarchy: []\n');
fs.symlinkSync(path.resolve(modules), `${site}/modules`);

function run(program, args) {
  const { stdout, stderr, error } = spawnSync(program, args, { cwd: site, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (error || !stdout) throw error ?? new Error(stderr);
  return stdout;
}

/** Each module's main class, since those are large, in turn with the others. The order is arbitrary but fixed. */
function classNames() {
  const digest = (name) => createHash('sha1').update(name).digest('hex');
  const names = fs
    .readdirSync(modules, { recursive: true })
    .filter((file) => /^\w+\/manifests\/.*\.pp$/.test(file))
    .flatMap((file) => /^class\s+([\w:]+)/m.exec(fs.readFileSync(path.join(modules, file), 'utf8'))?.[1] ?? [])
    .sort((a, b) => digest(a).localeCompare(digest(b)));
  const main = names.filter((name) => !name.includes('::'));
  return names
    .filter((name) => name.includes('::'))
    .flatMap((name, index) => (main[index] ? [main[index], name] : [name]));
}

function* compiled(names) {
  for (let from = 0; from < names.length; from += BATCH) {
    const batch = names.slice(from, from + BATCH);
    const nodes = batch.map((_, index) => `n${from + index}.example.com`);
    nodes.forEach((node, index) => fs.writeFileSync(`${site}/enc/${node}.yaml`, `classes: ['${batch[index]}']\n`));
    const lines = run(here('../oracles/puppet-compile'), [site, ...nodes, '--facts', FACTS, '--resources']).split('\n');
    for (const [index, result] of lines
      .filter((line) => line.startsWith('{"node"'))
      .map(JSON.parse)
      .entries()) {
      if (result.ok) yield { name: batch[index], node: result.node, resources: result.resources };
    }
  }
}

const BUILT_IN = new Set(['stage[main]', 'class[main]', 'class[settings]']);
const keyOf = (type, title) => `${type.toLowerCase()}[${/^class$/i.test(type) ? title.toLowerCase() : title}]`;
const total = { classes: 0, errors: 0, certain: 0, absent: 0, expected: 0, found: 0 };

for (const { name, node, resources } of compiled(classNames())) {
  const args = ['catalog', node, '--enc', 'enc', '--facts', FACTS, '--no-config', '--format', 'json'];
  const ours = JSON.parse(run(process.execPath, [here('../../dist/pplint.js'), ...args]));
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
