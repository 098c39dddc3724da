import { RuleTester } from '@pplint/linter/testing';
import { describe, expect, test } from 'vitest';
import { ruleSet } from '../../index.ts';

const lastText = (example) => (typeof example === 'string' ? example : Object.values(example).at(-1));
const label = (example) => JSON.stringify(lastText(example));

/**
 * Tests rules by name. `silent` examples get no finding. `unfixed` ones get a finding that `--fix --unsafe-fixes` leaves.
 * `fixed` pairs an example with the fixed text of its last file.
 */
export function testRules(table) {
  describe.each(Object.keys(table))('%s', (name) => {
    const { silent = [], unfixed = [], fixed = [], ...options } = table[name];
    const tester = new RuleTester(
      ruleSet.rules.find((rule) => rule.name === name),
      options,
    );
    for (const example of silent)
      test(`is silent on ${label(example)}`, () => expect(tester.check(example)).toEqual([]));
    for (const example of unfixed)
      test(`reports and leaves ${label(example)}`, () => tester.invalid(example, { fixed: lastText(example) }));
    for (const [example, text] of fixed)
      test(`fixes ${label(example)}`, () => tester.invalid(example, { fixed: text }));
  });
}

/** The code as the last file of a repo that also has the other files. */
export const inModule = (code, others = {}) => ({ ...others, 'modules/app/manifests/init.pp': code });
