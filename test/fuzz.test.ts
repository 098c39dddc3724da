import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diceOf } from './test-support/dice.ts';
import { Fuzzer } from './test-support/fuzz.ts';
import { ROOT } from './test-support/scratch.ts';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 60);

test.each(['control-repo', 'puppet3-repo'])(
  'check, fix and format survive damage to any file of examples/%s',
  async (example) => {
    const directory = path.join(ROOT, 'examples', example);
    const files = Object.fromEntries(
      fs
        .readdirSync(directory, { recursive: true, encoding: 'utf8' })
        .filter((name) => !name.endsWith('.md') && fs.statSync(path.join(directory, name)).isFile())
        .sort()
        .map((name) => [
          `/repo/${name.replaceAll(path.sep, '/')}`,
          fs.readFileSync(path.join(directory, name), 'utf8'),
        ]),
    );
    const paths = Object.keys(files);
    const fuzzer = new Fuzzer(files);
    const dice = diceOf(1);
    const faults = [];
    for (let round = 0; round < ROUNDS; round++) faults.push(await fuzzer.round(paths[round % paths.length]!, dice));
    expect(faults.filter(Boolean)).toEqual([]);
  },
  ROUNDS * 600,
);
