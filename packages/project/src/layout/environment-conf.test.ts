import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inputs, MemoryHost } from '../index.ts';
import { readEnvironmentConf } from './environment-conf.ts';

const read = (text) => readEnvironmentConf(new Inputs(new MemoryHost({ '/conf': text })), '/conf');
const PIECES = [
  'modulepath',
  'manifest',
  'environment_timeout',
  '=',
  ' ',
  '\t',
  '[main]',
  '[a]',
  '#',
  '"',
  '{',
  '}',
  '$',
  'a',
  '5m',
];
const lines = fc.array(fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join('')));
const meaning = ({ settings, faults }) => [
  [...settings].map(([name, { value }]) => [name, value]),
  faults.map(({ message }) => message),
];

test('line ends and indents change nothing, and a fault lies on one line', () => {
  const property = fc.property(lines, (some) => {
    const text = some.join('\n');
    expect(meaning(read(some.map((line) => `\t${line} `).join('\r\n')))).toEqual(meaning(read(text)));
    for (const { start, end } of read(text).faults)
      expect(some.map((line) => line.trim())).toContain(text.slice(start, end));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no later line changes a setting', () => {
  const property = fc.property(lines, (some) => {
    expect(read(['modulepath = first', ...some].join('\n')).settings.get('modulepath').value).toBe('first');
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
