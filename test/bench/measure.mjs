import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../dist/pplint.js', import.meta.url));
const PEAK_MEMORY = new URL('peak-memory.cjs', import.meta.url);

export const scratch = mkdtempSync(join(tmpdir(), 'pplint-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.env.PPLINT_CACHE_DIR = join(scratch, 'cache');
// Where it is set, Node spends longer on certificates than pplint does on a file.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The folder that the command line names, or else Debian's Puppet modules. */
export function chosenTree() {
  if (process.argv[2]) return resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
  const directory = join(tmpdir(), 'pplint-corpus');
  execFileSync(fileURLToPath(new URL('../oracles/corpus', import.meta.url)), [directory], { stdio: 'inherit' });
  return directory;
}

function once([command, ...args], cwd) {
  const start = performance.now();
  const result = spawnSync(command, args, { cwd, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - start) / 1000;
  if (result.error) throw new Error(`${command} did not start: ${result.error.message}`);
  if (result.status !== 0 && result.status !== 1) throw new Error(`${command} failed: ${result.stderr}`);
  return { seconds, megabytes: Number(result.output[3]) / 1024 };
}

/** The run with the median wall time. `before` runs untimed ahead of each. */
export function measure(command, cwd, runs, before = () => {}) {
  const results = Array.from({ length: runs }, () => {
    before();
    return once(command, cwd);
  });
  return results.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

export const pplint = (...args) => [process.execPath, '--require', fileURLToPath(PEAK_MEMORY), BIN, ...args];

export function printTable(header, rows) {
  const table = [header, header.map(() => '---'), ...rows];
  const widths = header.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  for (const row of table) console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  console.log();
}

export const inSeconds = ({ seconds }) => `${seconds.toFixed(2)} s`;
export const inMegabytes = ({ megabytes }) => `${Math.round(megabytes)} MB`;
