// A scratch environment in which real Puppet compiles the classes of some modules, one for each node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const FACTS = here('facts.json');
export const PPLINT = here('../../dist/pplint.js');

/** The caller gives it its `modules`. It is removed at exit. */
export function createSite() {
  const site = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'conformance-')));
  process.on('exit', () => fs.rmSync(site, { recursive: true }));
  fs.mkdirSync(`${site}/manifests`);
  fs.mkdirSync(`${site}/enc`);
  fs.writeFileSync(`${site}/manifests/site.pp`, '');
  fs.writeFileSync(`${site}/environment.conf`, 'modulepath = modules\n');
  fs.writeFileSync(`${site}/hiera.yaml`, 'version: 5\nhierarchy: []\n');
  return site;
}

export function run(site, program, args) {
  const { stdout, stderr, error } = spawnSync(program, args, { cwd: site, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (error || !stdout) throw error ?? new Error(stderr);
  return stdout;
}

/** Each module's main class, since those are large, in turn with the others. The order is arbitrary but fixed. */
export function classNames(modules) {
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

/**
 * Puppet's result for each class, with the `detail` that is an option of puppet-compile. Those of one batch share a process.
 * Results are kept in the folder `answers`, if there is one, and Puppet is asked only for those that it lacks.
 */
export function* compiled(site, names, { batchSize = names.length, detail = 'resources', answers } = {}) {
  if (answers) fs.mkdirSync(answers, { recursive: true });
  const fileOf = (name) => `${answers}/${name.replaceAll('::', '-')}.json.gz`;
  const kept = (name) =>
    answers && fs.existsSync(fileOf(name)) ? JSON.parse(gunzipSync(fs.readFileSync(fileOf(name)))) : undefined;
  for (let from = 0; from < names.length; from += batchSize) {
    const batch = names
      .slice(from, from + batchSize)
      .map((name, index) => ({ name, node: `n${from + index}.example.com`, ...kept(name) }));
    for (const { name, node } of batch) fs.writeFileSync(`${site}/enc/${node}.yaml`, `classes: ['${name}']\n`);
    const open = batch.filter((result) => !('ok' in result));
    const args = [site, ...open.map(({ node }) => node), '--facts', FACTS, `--${detail}`];
    const output = open.length > 0 ? run(site, here('../oracles/puppet-compile'), args) : '';
    const lines = output.split('\n').filter((line) => line.startsWith('{"node"'));
    for (const [index, line] of lines.entries()) {
      const result = Object.assign(open[index], JSON.parse(line));
      if (answers) fs.writeFileSync(fileOf(result.name), gzipSync(JSON.stringify(result)));
    }
    yield* batch;
  }
}
