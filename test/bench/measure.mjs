import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../dist/pplint.js', import.meta.url));
const PEAK_MEMORY = new URL('peak-memory.cjs', import.meta.url);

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
