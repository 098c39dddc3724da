// `--fix` keeps the meaning and the comments. What might not needs `--unsafe-fixes`.
import { parse, toPn, walk } from '@pplint/grammar';
import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diceOf } from '../test-support/dice.ts';
import { generate, mutate } from '../test-support/random-programs.ts';
import { scratchFolders } from '../test-support/scratch.ts';

const PATH = '/repo/manifests/site.pp';
const settings = { onlyChecks: ruleSet.rules.filter(({ fix }) => fix).map(({ name }) => name) };

async function fixed(text, unsafe = false, onlyChecks = settings.onlyChecks) {
  const linter = new Linter({
    host: new MemoryHost({ [PATH]: text }),
    cwd: '/repo',
    ruleSet,
    settings: { onlyChecks },
    noConfig: true,
  });
  return (await linter.fix(PATH, { unsafe }))?.text ?? text;
}

test.each([
  ['safe', 'ensure_first_param', `file { '/a': owner => $a, group => $b, ensure => $c }`],
  ['safe', 'ensure_first_param', `file { '/a': content => template('a/b'), mode => '0644', ensure => file }`],
  ['safe', 'ensure_first_param', `file { '/a': mode => '0644', owner => f($a), group => $b, ensure => file }`],
  ['unsafe', 'ensure_first_param', `file { '/a': tag => ($state = 'file'), ensure => $state }`],
  ['unsafe', 'ensure_first_param', `file { '/a': tag => ($a = 'x'), owner => $a, ensure => file }`],
  ['unsafe', 'ensure_first_param', `file { '/a': mode => '0644', tag => ($a = 'file'), ensure => "\${a}" }`],
  ['unsafe', 'ensure_first_param', `file { '/a': backup => $a =~ /(file)/, ensure => $1 }`],
  ['unsafe', 'ensure_first_param', `file { '/a': tag => include(b), ensure => $b::state }`],
  ['unsafe', 'ensure_first_param', `file { '/a': owner => $b::owner, ensure => a::state() }`],
  ['unsafe', 'ensure_not_symlink_target', `file { '/a': ensure => '/b' }`],
  [
    'none',
    'ensure_not_symlink_target',
    `file { default: ensure => '/b'; '/a': ; '/c': ensure => file, content => 'c' }`,
  ],
  ['unsafe', 'file_mode', `file { '/a': mode => '644' }\nFile <| mode == '644' |> { owner => 'a' }`],
  ['unsafe', 'file_mode', `file { '/a': mode => 420 }`],
  ['unsafe', 'unquoted_file_mode', `file { '/a': mode => 420 }`],
  ['none', 'unquoted_node_name', 'node a. # b\n c {}'],
  ['none', 'star_comments', 'notice(@(END)) /* a\n b */\nEND\n'],
  ['safe', 'unquoted_file_mode', `file { '/a': mode => a-w }`],
])('%s: %s on %s', async (safety, rule, text) => {
  const changes = async (unsafe) => (await fixed(text, unsafe, [rule])) !== text;
  expect((await changes(false)) ? 'safe' : (await changes(true)) ? 'unsafe' : 'none').toBe(safety);
});

/** The tree without the differences that Puppet makes nothing of. */
function meaningOf(text) {
  const parsed = parse(text);
  expect(parsed.errors).toEqual([]);
  const asString = (node) => {
    if (node.type === 'Name') Object.assign(node, { type: 'String', quote: 'single' });
    if (node.type === 'Array') node.elements.forEach(asString);
  };
  const asClassName = (node) => {
    asString(node);
    if (node.type === 'String') node.value = node.value.replace(/^::/, '');
    if (node.type === 'Array') node.elements.forEach(asClassName);
  };
  walk(parsed.tree, (node) => {
    if (node.type === 'Variable') node.name = node.name.replace(/^::(?=.*::)/, '');
    if (node.type === 'Call' && /^(include|contain|require)$/.test(node.callee.value))
      node.arguments.forEach(asClassName);
    if (node.type === 'ClassDefinition' && node.parent) node.parent.value = node.parent.value.replace(/^::/, '');
    if (node.type === 'Access' && node.target.type === 'TypeName')
      node.keys.forEach(node.target.value === 'Class' ? asClassName : asString);
    if (node.type === 'CaseOption') node.labels.forEach(asString);
    if (node.type === 'Selector') for (const { key } of node.entries) asString(key);
    if (node.type === 'Attribute') asString(node.value);
    if (node.type === 'Resource')
      for (const body of node.bodies) {
        (node.resourceType.value === 'class' ? asClassName : asString)(body.title);
        // Which of them may change places is in the table above.
        body.attributes.sort((a, b) => a.name.value.localeCompare(b.name.value));
      }
  });
  return toPn(parsed);
}

const commentWords = (text) =>
  parse(text)
    .comments.flatMap((comment) => comment.text.match(/[\w:]+/g) ?? [])
    .sort();

/** Something for each safe fix that is not about layout. */
const STATEMENTS = [
  'include ::a, "::b", ::node',
  'contain ["::a"]',
  `class { '::a': require => Class[::b, '::c'] }`,
  'class a inherits ::b { notice($::b::c, "${::b::c} $::b::d") }',
  'notice("$a[0] $true $if $0 $_b $::c $a::b: $a-b $a.b")',
  'notice("a", "\\q", "$", "\\\\q \\u12 \\\\", "é ${"b"}")',
  'notice(@("END"))\n  $a "b" \\q \t\n\t| END\n',
  'package { [a, b-c]: before => Package[d], ensure => present }',
  `file { '/a':\n  # who\n  owner => 'a', # him\n  content => @(END),\n    text\n    | END\n  ensure => file\n}`,
  'case $a { a, b-c: {} Integer: {} default: {} }',
  '$z = $a ? { a => b, /c/ => d, default => e }',
  'node a.example.com, b { }',
  `File['a'] ->\n[File['b']] ~>\n(File['c'])`,
  '$y = [$a, [1]]',
  'notice("${@(END)}", { a => [\n  text \n  END\n1] })',
  '/* a\n * b */',
];

const programs = fc
  .record({ seed: fc.nat(), statements: fc.shuffledSubarray(STATEMENTS, { maxLength: 3 }) })
  .map(({ seed, statements }) => ({ dice: diceOf(seed), rest: statements.join('\n') }))
  .map(({ dice, rest }) => ({ dice, text: `${rest}\n${generate(dice)}` }))
  .filter(({ text }) => parse(text).errors.length === 0)
  .map(({ dice, text }) => mutate(text, 'manifest', dice));

test('every sample parses', () => {
  expect(STATEMENTS.filter((text) => parse(text).errors.length > 0)).toEqual([]);
});

test('the safe fixes of every rule keep the meaning and the comments, and come to rest', async () => {
  const property = fc.asyncProperty(programs, async (text) => {
    const result = await fixed(text);
    expect(meaningOf(result)).toBe(meaningOf(text));
    expect(commentWords(result)).toEqual(commentWords(text));
    expect(await fixed(result)).toBe(result);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.PPLINT_RANDOM_PROGRAMS ?? 200),
    endOnFailure: true,
  });
});

const folder = scratchFolders();

test.each([
  ['a syntax error holds them back', `notice("a")\n$a = 1 + 1\n1\nnotice('b')\n`, undefined],
  ['an unsafe fix mends the error', `notice("a")\n$a-b = 1\n`, /^Fixable: \d+ with --fix --unsafe-fixes\.$/m],
])('what the summary calls fixable when %s', async (_, text, fixable) => {
  const repo = folder({ 'manifests/site.pp': text });
  for (const command of ['check', 'check --fix']) {
    const { stdout } = await repo.pplint(command);
    expect(stdout).toContain('double_quoted_strings');
    expect(stdout.match(/^Fixable.*/m)?.[0]).toEqual(fixable && expect.stringMatching(fixable));
  }
});
