// Holds the Bolt cases to Bolt itself. Usage: unshare -n node test/conformance/bolt.mjs CHECKOUT_OF_BOLT
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CASES, PROJECT } from '../cases/bolt.mjs';

const root = mkdtempSync(join(tmpdir(), 'pplint-bolt-'));
const directories = CASES.map(([, files], index) => {
  for (const [name, text] of Object.entries({ ...PROJECT, ...files })) {
    const path = join(root, `${index}`, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  return join(root, `${index}`);
});
const output = execFileSync('test/oracles/bolt-run', [process.argv[2], ...directories], { encoding: 'utf8' });
rmSync(root, { recursive: true });

const failures = output
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
// A warning says nothing of whether Bolt fails.
const wrong = CASES.flatMap(([finding, files], index) =>
  finding.startsWith('warning') || Boolean(finding) === Boolean(failures[index])
    ? []
    : { finding, files, bolt: failures[index] },
);
for (const each of wrong) console.log(each);
console.log(`${CASES.length - wrong.length} passed, ${wrong.length} failed`);
process.exitCode = wrong.length > 0 ? 1 : 0;
