// Usage: npm run bench:diff -- CLONE FILE [NODE]
// Times `pplint diff` beside a cold check, on a copy of a control repo: for its last 30 commits, oldest first, and for a
// new resource in FILE, a manifest that every node has. With NODE, real Puppet compiles that node twice.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chosenTree, inMegabytes, inSeconds, measure, pplint, printTable, scratch } from './measure.mjs';

const COMMITS = Number(process.env.COMMITS ?? 30);
const [, , , file, node] = process.argv;
if (!file) throw new Error('name a clone, and a manifest in it that every node has');

const tree = join(scratch, 'clone');
execFileSync('git', ['clone', '--quiet', '--shared', chosenTree(), tree]);
const git = (...args) => execFileSync('git', args, { cwd: tree, encoding: 'utf8' });
const [first, ...commits] = git('rev-list', '--first-parent', '--reverse', `-${COMMITS + 2}`, 'HEAD')
  .trim()
  .split('\n')
  .slice(1);
const checkOut = (commit) => git('checkout', '--quiet', '--detach', commit);
const run = (...args) => measure(pplint(...args, '--no-config', '--format', 'json'), tree, 1);

function diffOf(commit) {
  checkOut(commit);
  const own = run('diff', 'HEAD~');
  console.error(`${commit.slice(0, 11)}: ${inSeconds(own)}, ${inMegabytes(own)}`);
  return own;
}

checkOut(first);
const cold = run('check');
const firstDiff = run('diff', 'HEAD~');
const each = commits.map(diffOf).sort((a, b) => a.seconds - b.seconds);

const path = join(tree, file);
writeFileSync(path, readFileSync(path, 'utf8').replace(/\}\s*$/, "  notify { 'benchmark': }\n}\n"));
const rows = [
  ['A cold check', cold],
  ['The first diff after that', firstDiff],
  [`The median of ${COMMITS} commits`, each[each.length >> 1]],
  ['The slowest of them', each.at(-1)],
  [`A new resource in ${file}`, run('diff', 'HEAD')],
].map(([name, own]) => [name, inSeconds(own), inMegabytes(own), `${Math.round((100 * own.seconds) / cold.seconds)}%`]);

if (node) {
  const oracle = fileURLToPath(new URL('../oracles/puppet-compile', import.meta.url));
  // The repository's Ruby runs, and must find no network.
  const compile = ['unshare', '--net', '--map-root-user', oracle, tree, node];
  const { seconds } = measure(compile, tree, 1);
  git('checkout', '--quiet', '.');
  const both = { seconds: seconds + measure(compile, tree, 1).seconds };
  const [answer] = spawnSync(compile[0], compile.slice(1), { encoding: 'utf8' }).stdout.split('\n');
  const ending = JSON.parse(answer).ok ? '' : ', which fail';
  rows.push([
    `Two real compiles of ${node}${ending}`,
    inSeconds(both),
    '',
    `${Math.round((100 * both.seconds) / cold.seconds)}%`,
  ]);
}
printTable(['Run', 'Time', 'Peak memory', 'Of a cold check'], rows);
