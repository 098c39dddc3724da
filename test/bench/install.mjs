// Usage: npm run bench:install [-- DIR]
// Times `pplint install` beside `r10k puppetfile install`, on the modules in DIR, served by a Forge on loopback.
// Without DIR it uses Debian's Puppet modules. r10k must be on PATH.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import semver from 'semver';
import { create } from 'tar';
import { forgeOf, serve } from '../test-support/forge.mjs';
import { BIN, chosenTree, inSeconds, printTable, scratch } from './measure.mjs';

const RUNS = 5;

function releasesIn(tree) {
  const folder = existsSync(join(tree, 'modules')) ? join(tree, 'modules') : tree;
  const byName = new Map();
  for (const cwd of readdirSync(folder).map((name) => join(folder, name))) {
    if (!existsSync(join(cwd, 'metadata.json'))) continue;
    const metadata = JSON.parse(readFileSync(join(cwd, 'metadata.json'), 'utf8'));
    const [, name] = /^\w+[-/](\w+)$/.exec(metadata.name) ?? [];
    if (!name || !semver.valid(metadata.version)) continue;
    const prefix = `${metadata.name.replace('/', '-')}-${metadata.version}`;
    const file = join(scratch, 'release.tar.gz');
    create({ cwd, prefix, file, gzip: true, sync: true }, readdirSync(cwd));
    byName.set(name, { metadata, archive: readFileSync(file) });
  }
  return [...byName.values()];
}

const releases = releasesIn(chosenTree());
const forge = await serve(forgeOf(releases));
const [site, cache] = ['site', 'cache'].map((name) => join(scratch, name));
mkdirSync(site);
writeFileSync(
  join(site, 'Puppetfile'),
  releases.map(({ metadata }) => `mod '${metadata.name}', '${metadata.version}'\n`).join(''),
);
writeFileSync(join(site, 'r10k.yaml'), `cachedir: ${cache}\nforge:\n  baseurl: ${forge.url}\n`);

/** The median. The server shares this process, so nothing here may block. */
async function time([command, ...args], isCold) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    if (isCold) for (const folder of [cache, join(site, 'modules')]) rmSync(folder, { recursive: true, force: true });
    const [start, before] = [performance.now(), forge.requests.length];
    await promisify(execFile)(command, args, { cwd: site, env: { ...process.env, no_proxy: '127.0.0.1' } });
    runs.push({ seconds: (performance.now() - start) / 1000, requests: forge.requests.length - before });
  }
  return runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
}

const both = async (command) => [await time(command, true), await time(command, false)];
const own = await both([process.execPath, BIN, 'install']);
const peer = await both(['r10k', 'puppetfile', 'install']);
forge.close();
console.log(`${releases.length} modules; ${cpus().length} x ${cpus()[0].model}; Node ${process.version}\n`);
printTable(
  ['Install', 'pplint', 'Requests', 'r10k', 'Requests', 'Ratio'],
  ['Cold', 'Again'].map((name, index) => [
    name,
    ...[own[index], peer[index]].flatMap((run) => [inSeconds(run), String(run.requests)]),
    `${(peer[index].seconds / own[index].seconds).toFixed(1)}x`,
  ]),
);
