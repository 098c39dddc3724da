// Usage: npm run bench [-- DIR]
// Times the bundle beside puppet-lint on DIR, then how it grows with the size of generated code.
// Without DIR it uses Debian's Puppet modules. puppet-lint must be on PATH.
import { mkdtempSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import fastGlob from 'fast-glob';
import { format } from '../../dist/index.mjs';
import { writeLongFile, writeModules } from './generate.mjs';
import { chosenTree, inMegabytes, inSeconds, measure, pplint, printTable, scratch } from './measure.mjs';

function besidePuppetLint(tree) {
  const texts = new Map(
    fastGlob
      .sync('**/*.pp', { cwd: tree, followSymbolicLinks: false })
      .sort()
      .map((name) => [name, readFileSync(join(tree, name), 'utf8')])
      .filter(([, text]) => !text.includes('\0')),
  );
  const files = [...texts.keys()];
  const distanceFrom = (lines) => (name) => Math.abs(texts.get(name).split('\n').length - lines);
  const one = files.find((name) => name.includes('/manifests/') && distanceFrom(200)(name) < 25) ?? files[0];

  const peerAll = measure(['puppet-lint', '--no-config', ...files], tree, 1);
  const peerOne = measure(['puppet-lint', '--no-config', one], tree, 9);
  measure(pplint('check', '--no-config'), tree, 1);
  const rows = [
    ['Style checks', peerAll, 5, ['check', '--no-cache', '--preset', 'puppet-lint', ...files]],
    ['Everything', peerAll, 3, ['check', '--no-cache']],
    ['Everything, cached', peerAll, 5, ['check']],
    ['Format', peerAll, 3, ['format', '--no-cache', '--check', ...files]],
    ['One file, everything, cached', peerOne, 9, ['check', one]],
  ].map(([name, peer, runs, args]) => {
    const own = measure(pplint(...args, '--no-config'), tree, runs);
    return [name, inSeconds(own), inMegabytes(own), inSeconds(peer), `${(peer.seconds / own.seconds).toFixed(1)}x`];
  });
  console.log(`${files.length} manifests; ${cpus().length} x ${cpus()[0].model}; Node ${process.version}\n`);
  printTable(['Run', 'pplint', 'Peak memory', "puppet-lint's style checks", 'Ratio'], rows);

  const distance = distanceFrom(1000);
  const text = texts.get(files.toSorted((a, b) => distance(a) - distance(b))[0]);
  const times = Array.from({ length: 41 }, () => {
    const start = performance.now();
    format(text);
    return performance.now() - start;
  });
  const median = times.sort((a, b) => a - b)[20];
  console.log(`Formatting ${text.split('\n').length} lines in a warm process: ${median.toFixed(1)} ms\n`);
}

function growth() {
  const rows = [
    ['modules', writeModules, 100],
    ['lines in one file', writeLongFile, 10_000],
  ].flatMap(([unit, generate, size]) => {
    const trees = [size, size * 10].map((count) => {
      const tree = mkdtempSync(join(scratch, 'tree-'));
      generate(tree, count);
      return tree;
    });
    return [['check'], ['format', '--check']].map((command) => {
      const [small, large] = trees.map((tree) => measure(pplint(...command, '--no-cache'), tree, 3));
      const factor = `${(large.seconds / small.seconds).toFixed(1)}x`;
      return [`${command[0]}, ${size} ${unit}`, inSeconds(small), inSeconds(large), inMegabytes(large), factor];
    });
  });
  printTable(['Run', 'Time', 'At ten times the size', 'Peak memory', 'Growth'], rows);
}

besidePuppetLint(chosenTree());
growth();
