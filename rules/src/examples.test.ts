import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { ruleSet } from './index.ts';

const rules = ruleSet.rules.map((rule) => [rule.name, rule]);

test.each(rules)('the examples of %s hold', (_, rule) => {
  const tester = new RuleTester(rule);
  tester.invalid(rule.bad);
  tester.valid(rule.good);
  const offersFix = tester.check(rule.bad).some(({ fix }) => fix && fix.safety !== 'suggestion');
  if (offersFix) expect(rule.fix, 'a rule that fixes says so').toBeDefined();
});

test.each(rules.filter(([, rule]) => rule.fix))('the fix of %s mends its example', (_, rule) => {
  const tester = new RuleTester(rule);
  const files = typeof rule.bad === 'string' ? { 'manifests/site.pp': rule.bad } : rule.bad;
  const unfixable = tester.check(files).filter(({ fix }) => !fix);
  const path = Object.keys(files).at(-1);
  const fixed = tester.fix(files);
  expect(fixed).not.toBe(files[path]);
  const left = tester.check({ ...files, [path]: fixed });
  expect(left.map(({ message }) => message)).toEqual(unfixable.map(({ message }) => message));
});

test.each(rules)('%s names presets that exist, and explains its fix', (_, { presets, fix, fixSafety }) => {
  expect(Object.keys(ruleSet.presets)).toEqual(expect.arrayContaining(presets));
  expect(fixSafety !== undefined).toBe(fix !== undefined);
});

test('no two rules share a name', () => {
  const names = ruleSet.rules.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
});
