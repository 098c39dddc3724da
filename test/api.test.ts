// Everything in these snapshots is a promise to users. Add to them freely; remove or rename nothing.
import * as api from '@pplint/api';
import { ruleSet } from '@pplint/rules';
import { expect, test } from 'vitest';
import { commands } from '../packages/cli/src/commands/index.ts';

test('exports', () => {
  expect(Object.keys(api).sort()).toMatchSnapshot();
});

test('what a rule can reach', () => {
  const membersOf = (object) => {
    const prototype = Object.getPrototypeOf(object);
    const inherited = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
    return [...Object.keys(object), ...inherited]
      .filter((name) => !['constructor', 'inputs', 'release'].includes(name))
      .sort()
      .join(' ');
  };
  const seen = {};
  const rule = api.defineRule({
    name: 'probe',
    create(context) {
      const { project, analysis, file } = context;
      for (const [name, object] of Object.entries({ context, project, analysis, file })) seen[name] = membersOf(object);
    },
    checkCatalog(context) {
      seen.catalogContext = membersOf(context);
    },
  });
  new api.RuleTester(rule).valid('node default {}');
  expect(seen).toMatchSnapshot();
});

test('presets, and rules with their options', () => {
  const rules = ruleSet.rules.map(({ name, options = {} }) => [name, ...Object.keys(options)].join(' ')).sort();
  expect({ presets: Object.keys(ruleSet.presets), rules }).toMatchSnapshot();
});

test('commands and their flags', async () => {
  const flags = {};
  for (const [name, { load }] of Object.entries(commands))
    flags[name] = Object.keys((await load()).default.options)
      .sort()
      .join(' ');
  expect(flags).toMatchSnapshot();
});
