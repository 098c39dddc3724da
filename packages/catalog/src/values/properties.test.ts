import { readYaml } from '@pplint/project';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromNode } from './data.ts';
import { PRETTY, toJson } from './json.ts';
import { fromData, toData } from './print.ts';
import { shellEscape, shellSplit } from './shell.ts';
import { toYaml } from './yaml.ts';

const SETTINGS = { seed: 1, numRuns: 200 };
const PIECES = [...` \n\t:#-"'\\é😀$1.`, 'no', '~', 'a text that is long enough to be folded soon'];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });
const key = fc.string({ unit: fc.constantFrom(...`a :#"`), maxLength: 3 });
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.boolean(),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.dictionary(key, tie('data'), { maxKeys: 3 }),
  ),
}));

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), SETTINGS);

test('JSON is read back as it was', () =>
  holds(data, (given) => void expect(JSON.parse(toJson(fromData(given), PRETTY))).toEqual(given)));

test('YAML is read back as it was', () =>
  holds(data, (given) => void expect(toData(fromNode(readYaml(toYaml(fromData(given))).root, ''))).toEqual(given)));

test('words that are escaped for a shell are split as they were', () =>
  holds(fc.array(text), (words) => void expect(shellSplit(words.map(shellEscape).join(' '))).toEqual(words)));
