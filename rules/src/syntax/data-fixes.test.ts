import { Linter } from '@pplint/linter';
import { defineRule } from '@pplint/linter/api';
import { MemoryHost } from '@pplint/project';
import { expect, test } from 'vitest';
import syntax from './syntax.ts';

/** Rewrites a value of the top level, at the place that the project gives for it. */
const rewrite = (from, text) =>
  defineRule({
    name: `no_${from}`,
    summary: 's',
    why: 'w',
    bad: '',
    good: '',
    fix: 'safe',
    files: ['hieraData', 'task'],
    checkText: (context) => check(context, from, text),
    create: (context) => check(context, from, text),
  });

function check({ file, project, report }, from, text) {
  for (const { value: at } of project.data(file.path).root?.entries?.values() ?? []) {
    const edits = [{ start: at.start, end: at.end, text }];
    if (at.value === from) report({ at, message: from, fix: { title: 't', safety: 'safe', edits } });
  }
}

function linterOf(files, own) {
  const all = { 'hiera.yaml': 'version: 5\n', 'environment.conf': 'modulepath = site\n', ...files };
  const host = new MemoryHost(Object.fromEntries(Object.entries(all).map(([name, text]) => [`/repo/${name}`, text])));
  const rules = [syntax, ...own];
  const presets = { recommended: Object.fromEntries(rules.map(({ name }) => [name, 'on'])) };
  return new Linter({ host, cwd: '/repo', ruleSet: { rules, presets } });
}

const fixed = async (linter, path) => (await linter.fix(`/repo/${path}`))?.text;

test.each([
  ['data/common.yaml', 'a: foo\nb: bar\n', 'a: foo\nb: "fine"\n'],
  ['site/ops/tasks/run.json', '{"a": "foo", "b": "bar"}', '{"a": "foo", "b": "fine"}'],
])('a fix that breaks %s is dropped, and the others stay', async (path, before, after) => {
  const linter = linterOf({ [path]: before }, [rewrite('foo', '['), rewrite('bar', '"fine"')]);
  expect(await fixed(linter, path)).toBe(after);
});

test('a later pass sees the data as the earlier left it, and the project keeps the file as it is', async () => {
  const linter = linterOf({ 'data/common.yaml': 'a: foo\nb: 1\n' }, [rewrite('foo', 'longer'), rewrite('longer', 'x')]);
  expect(await fixed(linter, 'data/common.yaml')).toBe('a: x\nb: 1\n');
  const { project } = await linter.session('/repo');
  expect(project.text('/repo/data/common.yaml').text).toBe('a: foo\nb: 1\n');
});

test('a file that parses only once it is fixed is fixed', async () => {
  const linter = linterOf({ 'site/ops/tasks/run.json': '\uFEFF{}\n', 'site/ops/metadata.json': '\uFEFF{}\n' }, []);
  expect(await fixed(linter, 'site/ops/tasks/run.json')).toBe('{}\n');
  expect(await fixed(linter, 'site/ops/metadata.json')).toBe('{}\n');
});

test('a byte order mark in a YAML plan is told of as Bolt reads it', async () => {
  const path = 'site/ops/plans/run.yaml';
  const { findings } = await linterOf({ [path]: '\uFEFFdescription: a\nsteps: []\n' }, []).check([`/repo/${path}`]);
  expect(findings).toMatchObject([{ message: expect.stringMatching(/so Bolt reads only its first key$/) }]);
});
