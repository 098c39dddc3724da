import { RuleTester } from '@pplint/linter/testing';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import hieraFunction from './hiera-function.ts';
import rule from './hiera-version-3.ts';

const tester = new RuleTester(rule);
const DATA = { 'hieradata/common.yaml': 'a: 1' };
const repo = (text, files = DATA) => ({ ...files, 'hiera.yaml': text });

test('comments stay with what they are about', () => {
  const before = `# Managed here.
---
:backends:
  - eyaml # secrets first
:logger: console # noisy
:hierarchy:
  # One for each machine.
  - "nodes/%{::fqdn} #1" # by name
  - '%{calling_module}'
  - common.yaml
:eyaml:
  :extension: yaml
  # Not in git.
  :pkcs7_private_key: /etc/keys/private.pem
# The end.
`;
  expect(tester.fix(repo(before))).toBe(`# Managed here.
---
version: 5
# noisy
hierarchy:
  - name: eyaml # secrets first
    lookup_key: eyaml_lookup_key
    datadir: "hieradata"
    paths:
      # One for each machine.
      - "nodes/%{::fqdn} #1.yaml" # by name
      - "%{module_name}.yaml"
      - "common.yaml"
    options:
      # Not in git.
      pkcs7_private_key: "/etc/keys/private.pem"
# The end.
`);
});

test.each([
  [repo(':backends: [yaml, puppet]'), "no backend 'puppet'"],
  [repo(':backends: [yaml, yaml]'), 'each backend once'],
  [repo(':merge_behavior: deeper'), ':merge_behavior'],
  [repo(':merge_behavior: :deep'), ':merge_behavior'],
  [repo(':hierarchy: ["%{calling_class}"]'), 'calling class'],
  [repo(':hierarchy: ["%{hiera(\'role\')}"]'), 'no function'],
  [repo(':hierarchy: [[a]]'), 'list of strings'],
  [repo(':hierarchy: common', { 'hieradata/common.yaml': 'a: "%{calling_module}"' }), 'hieradata/common.yaml'],
  [repo(':hierarchy: common', {}), 'absolute :datadir'],
  [repo(':yaml: { datadir: elsewhere }'), 'absolute :datadir'],
  [repo(':yaml: { datadir: "%{settings::confdir}/hieradata" }'), 'absolute :datadir'],
  [{ 'site/a/manifests/init.pp': 'class a {}', 'site/a/hiera.yaml': ':yaml: { datadir: /a }' }, 'by hand'],
])('%j is not converted: %s', (files, help) => {
  expect(tester.check(files)).toMatchObject([{ help: expect.stringContaining(help), fix: undefined }]);
});

test.each(['native', ':native', "'native'"])('the default merge, written %s, is no obstacle', (behavior) => {
  expect(tester.fix(repo(`:hierarchy: common\n:merge_behavior: ${behavior}\n`))).toMatch(/^version: 5\n/);
});

test.each(['version: 5', 'version: 4', ''])('%j is not reported', (text) => tester.valid(repo(text)));

test('hiera_hash() keeps the merge that version 3 gave it', () => {
  const fixed = (behavior) =>
    new RuleTester(hieraFunction).fix({
      ...repo(`:merge_behavior: ${behavior}`),
      'manifests/site.pp': "$a = hiera_hash('a')",
    });
  expect(fixed('deeper')).toBe("$a = lookup('a', { 'merge' => 'deep' })");
  expect(fixed('deep')).toBe("$a = hiera_hash('a')");
});

const level = fc.constantFrom('common', 'common.yaml', 'nodes/%{::fqdn}', '%{::site}/%{role}', 'a #b', "it's", 'é\\n');
const backend = fc.record({
  datadir: fc.constantFrom(undefined, 'hieradata', './hieradata/%{::site}', '/srv/%{::environment}/data'),
  extension: fc.constantFrom(undefined, 'yml', 'yaml'),
});
const config = fc.record({
  colon: fc.constantFrom(':', ''),
  backends: fc.shuffledSubarray(['yaml', 'json', 'eyaml'], { minLength: 1 }),
  settings: fc.tuple(backend, backend, backend),
  levels: fc.array(level, { maxLength: 5 }),
  isFlow: fc.boolean(),
  order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  comments: fc.array(fc.tuple(fc.nat(30), fc.boolean())),
  opening: fc.constantFrom('', '---\n', '# top\n--- # marker\n'),
  lineBreak: fc.constantFrom('\n', '\r\n'),
});

function textOf({ colon, backends, settings, levels, isFlow, order, comments, opening, lineBreak }) {
  const list = (key, items) =>
    isFlow
      ? [`${colon}${key}: ${JSON.stringify(items)}`]
      : [`${colon}${key}:`, ...items.map((it) => `- ${JSON.stringify(it)}`)];
  const ofBackends = backends.flatMap((name, index) => {
    const given = Object.entries(settings[index]).filter(([, value]) => value);
    return given.length > 0 ? [`${colon}${name}:`, ...given.map(([key, value]) => `  ${colon}${key}: '${value}'`)] : [];
  });
  const parts = [
    list('backends', backends),
    levels.length > 0 ? list('hierarchy', levels) : [],
    ofBackends,
    [`${colon}logger: puppet`],
  ];
  const lines = order.flatMap((index) => parts[index]);
  comments.forEach(([line, isBeside], index) => {
    lines[line % lines.length] += `${isBeside ? ' ' : '\n'}# "note ${index}: %{a}`;
  });
  return `${opening}${lines.join('\n')}\n`.replaceAll('\n', lineBreak);
}

function searchOf(text) {
  const files = { '/repo/environment.conf': '', '/repo/hieradata/common.yaml': 'a: 1', '/repo/hiera.yaml': text };
  const { levels, problems } = new Workspace(new Inputs(new MemoryHost(files)), {}).projectOf('/repo').hiera.config();
  expect(problems).toEqual([]);
  return levels.flatMap(({ backend: name, paths }) => paths.map(({ template }) => [name, template]));
}

test('a conversion searches the same files in the same order, and keeps every comment', () => {
  const notesIn = (text) => (text.match(/# (?:"note \d+: %\{a\}|top|marker)/g) ?? []).sort();
  fc.assert(
    fc.property(config.map(textOf), (before) => {
      const after = tester.fix(repo(before));
      tester.valid(repo(after));
      expect(searchOf(after)).toEqual(searchOf(before));
      expect(notesIn(after)).toEqual(notesIn(before));
      expect(/(?<!\r)\n/.test(after)).toBe(!before.includes('\r'));
    }),
    { seed: 3, numRuns: 80 },
  );
});

test.each([
  ':hierarchy:\n  - >- # one\n    common\n# two',
  '--- { hierarchy: [a, # one\n  common] } # two\n...\n',
  '  :yaml: &s # one\n    :datadir: hieradata\n  :json: *s # two\n  :backends: [yaml, json]\n',
  '---\n:hierarchy: common\t# one\n:yaml:\n# two\n  :datadir:\n',
])('%j is converted with its comments', (before) => {
  const after = tester.fix(repo(before));
  expect(after).toMatch(/^version: 5/m);
  expect(searchOf(after)).toEqual(searchOf(before));
  expect(after.match(/#.*/g).sort()).toEqual(['# one', '# two']);
});
