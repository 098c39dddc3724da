import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CASES, PROJECT } from '../../../test/cases/bolt.mjs';
import { ruleSet } from '../index.ts';

async function check(files, path = '/repo') {
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/repo/${name}`, text])));
  const result = await new Linter({ host, cwd: '/repo', ruleSet }).check([path]);
  const findings = result.findings.filter(({ category, ignored }) => category === 'fault' && !ignored);
  return { ...result, findings };
}

const told = ({ findings }) =>
  findings.map(({ severity, rule, message, help }) => `${severity} ${rule}: ${message}; ${help}`);

test.each(CASES)('%s %j', async (expected, files) => {
  const result = await check({ ...PROJECT, ...files });
  expect(result.failures).toEqual([]);
  const [, kind, words] = /^(.*?:) (.*)/.exec(expected) ?? [];
  expect(told(result)).toEqual(kind ? [expect.stringContaining(kind)] : []);
  if (kind) expect(told(result)[0]).toContain(words);
});

const GO = 'steps:\n  - task: ops::restart\n    targets: web\n    parameters:\n      service: a\n';
const quoted = (files, { path, start, end }) => files[path.slice('/repo/'.length)].slice(start, end);

describe('in a whole site', () => {
  const SITE = { 'environment.conf': 'modulepath = site\n', 'manifests/site.pp': '', 'site/app/tasks/stop.sh': '' };
  const plan = (body) => ({ 'site/app/plans/init.pp': `plan app { ${body} }` });

  test("Bolt's own modules and objects are no fault, and the modules are not seen", async () => {
    const body =
      "$r = run_task('service', 'web', a => 1) run_plan('facts') out::message([$r.ok, facts::group_by($r.targets, 'a')])";
    const result = await check({ ...SITE, ...plan(body) });
    expect(told(result)).toEqual([]);
    expect(JSON.stringify(result)).toMatch(/module facts is not installed.*module service is not installed/);
  });

  test('a module lacks a task for certain, unless git ignores its place', async () => {
    const files = { ...SITE, ...plan("run_task('app::stop', 'web') run_task('app::start', 'web')") };
    expect(told(await check(files))).toEqual([expect.stringContaining("error unknown_task: task 'app::start'")]);
    expect(told(await check({ ...files, '.git/HEAD': '', '.gitignore': 'start.*\n' }))).toEqual([]);
  });

  test("the project's own tasks and plans lie at the root", async () => {
    const files = {
      ...SITE,
      ...PROJECT,
      'plans/go.yaml': GO.replace('service', 'servce'),
      ...plan("run_plan('ops::drain')"),
    };
    expect((await check(files)).findings.map(({ rule }) => rule)).toEqual(['unknown_parameter', 'missing_parameter']);
  });
});

test('a file of a module that is not installed is not seen, and is said to be', async () => {
  const result = await check({ ...PROJECT, 'tasks/init.json': '{ "files": ["helper/files/a.rb"] }' });
  expect(told(result)).toEqual([]);
  expect(JSON.stringify(result)).toContain('module helper is not installed');
});

test('a broken definition is one fault, and none of its callers', async () => {
  const callers = { 'plans/go.yaml': `${GO}  - plan: ops::deep::note\n` };
  const broken = { 'tasks/restart.json': '{', 'plans/deep/note.yaml': 'steps: [' };
  const { findings } = await check({ ...PROJECT, ...callers, ...broken });
  expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual([
    'syntax /repo/plans/deep/note.yaml',
    'syntax /repo/tasks/restart.json',
  ]);
});

test.each([
  ['steps:\n  - message: "a\\tb \\"é\\" 😀\n      ${nope} c"\n', 'nope'],
  ['steps:\r\n  - eval: |- # a\r\n      $a = 1\r\n\r\n      $a + $nope\r\n', '$nope'],
  ['steps: [{ message: $nope }]', '$nope'],
  [GO.replace('service: a', 'service: a\n      "nope": a'), 'nope'],
])('marks the very word in %j', async (text, word) => {
  const files = { ...PROJECT, 'plans/go.yaml': text };
  expect((await check(files)).findings.map((finding) => quoted(files, finding))).toEqual([word]);
});

test("a task's script is not taken for a manifest when it is named", async () => {
  expect(told(await check(PROJECT, '/repo/tasks/restart.sh'))).toEqual([]);
});

test('a comment in YAML ignores a finding', async () => {
  const text = `${GO}      unit: a # lint:ignore:unknown_parameter\n`;
  expect(told(await check({ ...PROJECT, 'plans/go.yaml': text }))).toEqual([]);
});

test.each([
  ['password', {}],
  ['pin', { sensitive: true }],
])('the value of %s %j is not told', async (name, more) => {
  const result = await check({
    ...PROJECT,
    'tasks/init.json': JSON.stringify({ parameters: { [name]: { type: 'Integer', default: 'Xk3jq9Zw2p', ...more } } }),
    'plans/a.yaml': `steps:\n  - task: ops\n    targets: web\n    parameters:\n      ${name}: Tr0ub4dor3xq\n`,
    'plans/b.pp': `plan ops::b { run_task('ops', 'web', ${name} => 'Zq81mmPw7c') }`,
  });
  expect(told(result).join()).toMatch(/(?:expects an Integer, not a String.*){3}/);
  expect(JSON.stringify(result.findings)).not.toMatch(/Xk3jq9Zw2p|Tr0ub4dor3xq|Zq81mmPw7c/);
});

test('whatever is cut from a file or put into it, no rule fails and each place lies in its file', async () => {
  const pieces = [
    '',
    '$',
    '"',
    "'",
    '\n',
    '- ',
    ': ',
    '|',
    '{',
    '[]',
    'null',
    '${',
    '\\',
    '&a ',
    '*a',
    '!t ',
    '😀',
    '\r\n',
  ];
  const mutation = fc.tuple(fc.constantFrom(...CASES), fc.nat(), fc.nat(4), fc.constantFrom(...pieces));
  await fc.assert(
    fc.asyncProperty(mutation, async ([[, own], at, length, piece]) => {
      const [[name, text]] = Object.entries(own);
      const cut = at % (text.length + 1);
      const files = { ...PROJECT, ...own, [name]: text.slice(0, cut) + piece + text.slice(cut + length) };
      const { findings, failures } = await check(files);
      expect(failures.filter(({ rule }) => rule)).toEqual([]);
      for (const finding of findings) expect(quoted(files, finding)).toHaveLength(finding.end - finding.start);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_ROUNDS ?? 150) },
  );
});
