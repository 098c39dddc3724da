import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ORACLES = process.env.PPLINT_ORACLES;

export const run = (program, ...args) =>
  new Promise((resolve) =>
    execFile(program, args, { maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** The lines of JSON that a tool in test/oracles prints. */
export async function answersOf(tool, ...args) {
  const { stdout, stderr } = await run(`test/oracles/${tool}`, ...args);
  const lines = stdout.split('\n').filter((line) => line.startsWith('{"'));
  if (lines.length === 0) throw new Error(`${tool} gave no answer: ${stderr}`);
  return lines.map((line) => JSON.parse(line));
}

export function folderWith(files, onTestFinished) {
  const root = mkdtempSync(join(tmpdir(), 'pplint-puppet-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}
