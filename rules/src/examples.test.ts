import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { ruleSet } from './index.ts';

test.each(ruleSet.rules.map((rule) => [rule.name, rule]))('the examples of %s hold', (_, rule) => {
  const tester = new RuleTester(rule);
  tester.invalid(rule.bad);
  tester.valid(rule.good);
  const offersFix = tester.check(rule.bad).some(({ fix }) => fix && fix.safety !== 'suggestion');
  if (offersFix) expect(rule.fix, 'a rule that fixes says so').toBeDefined();
});

test('no two rules share a name', () => {
  const names = ruleSet.rules.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
});
