import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mutations, open, RUBY_PIECES, short } from '../test-support/repo.ts';
import { readPlainPuppetfile } from './puppetfile-plain.ts';
import { readRubyPuppetfile } from './puppetfile-ruby.ts';
import { meetsRange } from './versions.ts';

const read = (text) => open({ Puppetfile: text }).puppetfile();

const SAMPLE = `forge "https://forge.example.com"
moduledir 'vendor'
mod 'a/one', '1.0.0' # mod 'a/commented'
mod('a-two', :latest)
mod 'three',
  # why
  :git => 'https://example.com/three.git',
  :branch => :control_branch
mod 'four', git: 'https://example.com/four.git', tag: 'v1.2.3', install_path: 'other'
mod 'a/five', '>= 1.0', '< 2.0'
mod 'a/six', type: 'forge', version: '2.0.0'
=begin
mod 'a/hidden'
=end
`;

test.each([
  ['plain', SAMPLE],
  ['saved on Windows', `\uFEFF${SAMPLE.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`],
])('reads a Puppetfile, %s', (_, text) => {
  const { modules, ...rest } = read(text);
  expect(rest).toMatchObject({ forge: 'https://forge.example.com', complete: true, problems: [] });
  expect(
    modules.map(({ source, directory, version, ref }) => `${source} ${short(directory)} ${(version ?? ref).value}`),
  ).toEqual([
    'forge vendor/one 1.0.0',
    'forge vendor/two latest',
    'git vendor/three control_branch',
    'git other/four v1.2.3',
    'forge vendor/five >= 1.0 < 2.0',
    'forge vendor/six 2.0.0',
  ]);
  expect(text.slice(modules[1].start, modules[1].end)).toBe("'a-two'");
});

test.each(['%w[a b].each do |m|\n  mod "x/#{m}"\nend', "if ENV['X']\n  mod 'a/b'\nend", 'metadata'])(
  'other Ruby makes it incomplete: %j',
  (text) => {
    expect(read(text)).toMatchObject({ complete: false, problems: [] });
  },
);

test.each([
  ["mod 'a',\n  git: 'u'\n  tag: 'v1'", 'comma is missing at the end', 'tag:'],
  ["mod 'a'\n  :git => 'u'", 'comma is missing at the end', ':git'],
  ["mod 'a/b' '1.0.0', :x 'y'", 'comma is missing before', "'y'"],
  ["mod 'a/b', '1.0.0',\nmod 'a/c'", 'joins two mod lines', ','],
  ["mod 'a/b', 1.0.0", 'needs quotes', '1.0.0'],
  ['mod ‘a/b’', 'typographic', '‘'],
  ["mod 'a/b, '1.0.0'\nmod 'a/c'\n", 'never closed', "'"],
  ["mod('a/b'", 'never closed', '('],
  ["mod('a/b'\nmod('a/c')", 'never closed', '('],
  ["# it's é\r\nmod 'a/b' // why\r\nmod 'a/c'", 'starts with #', '//'],
  ["forge 'u',\nmod 'a/b'", 'joins two mod lines', ','],
  ["mod 'a', git: 'u' }", "unexpected '}'", '}'],
])('%j names the cause', (text, message, marked) => {
  const [problem] = read(text).problems;
  expect([problem.message, text.slice(problem.start, problem.end)]).toEqual([expect.stringContaining(message), marked]);
});

const faultsOf = (text, more = {}) => {
  const { problems, faults } = open({ Puppetfile: text, ...more }).puppetfile();
  return [...problems, ...faults].map(
    ({ message, isRefused = true }) => `${isRefused ? 'error' : 'warning'}: ${message}`,
  );
};

// r10k 3.15 gave each of these verdicts.
test.each([
  ...["'1.0'", "'v1.0.0'", "'latest'", "'>= 1.0.0'", '1.0', "''", "'1.0.0 '", "'1.0.0-rc.01'", ':lastest'].map(
    (version) => [`mod 'a-b', ${version}`, `and not ${version}`],
  ),
  ["mod 'b', '1.0.0'", 'needs its owner'],
  ["mod 'acme-my-a', git: 'u'", 'no name of a module'],
  ["mod 'a-b' '1.0.0'", 'no name of a module'],
  ['mod :a', 'needs quotes'],
  ['mod', 'one text in quotes'],
  ["mod 'b', 'git' => 'u'", 'name is in quotes'],
  ["mod('b', { 'git' => 'u' })", 'name is in quotes'],
  ["mod 'a-b', :tag => 'v1'", 'cannot tell from :tag'],
  ["mod 'a-b', :version => '1.0.0'", 'cannot tell from :version'],
  ["mod 'b', :local => false", 'cannot tell from :local'],
  ["mod 'a-b', '1.0.0', :git => 'u'", 'not both'],
  ["mod 'b', git: 'u', install_path: '../x'", 'outside the environment'],
  ["mod 'b', type: 'tarball', source: 'u', tag: 'x'", 'no :tag for a tarball'],
  ["mod 'b', git: 'u', branch: main", 'Ruby knows no main'],
  ["mod 'b', :git => https://x/y.git", 'needs quotes'],
  ["mod 'b', git => 'u'", 'Ruby knows no git'],
  ["mod 'b', :git = 'u'", 'set with =>'],
  ["mod 'b'\n  , :git => 'u'", 'belongs at the end'],
  ["mod 'a-b' mod 'a-c'", 'a line of its own'],
  ["mod 'a-b',\u00a0'1.0.0'", 'U+00A0 is no blank'],
  ["mods 'a-b'", 'knows no mods'],
  ["+mod 'a-b'", 'start with +'],
  ['// a note', 'starts with #'],
  ["v = '1.0'\nmod 'a-b', v", "and not '1.0'"],
  ["<<<<<<< HEAD\nmod 'a-b'\n=======\nmod 'a-c'\n>>>>>>> topic", 'merge conflict'],
  ["mod 'a-b'\r\n=======\r\n", 'merge conflict'],
])('r10k refuses %j', (text, message) => {
  expect(faultsOf(text)[0]).toMatch(/^error/);
  expect(faultsOf(text)[0]).toContain(message);
});

test.each([
  "mod 'a-b', '1.0.0-rc1+b5'",
  "mod 'a-b', nil",
  "mod 'a-b', :version => '1.0.0', :type => :forge",
  "mod 'b', type: 'git', source: 'u', version: 'v1'",
  "mod 'b', \"git\": 'u', install_path: ''",
  "mod('b', :svn => 'u', :rev => '1',)",
  "mod 'a-b', ENV.fetch('V', '1.0.0')",
  "o = { git: 'u' }\nmod 'b', tag: 'x', **o",
  "a, b = 'u', 'v'\nmod 'b', git: a, tag: b",
  "def hub(name)\n  mod name, git: 'u'\nend\nhub 'b'",
  "require_relative 'helpers'\nhub 'b'",
  "mod 'b' if ENV['X']",
  "puts 'x'\nexclusion 'a-b'",
  '=begin\n<<<<<<< HEAD\n=end',
])('r10k takes %j', (text) => expect(faultsOf(text)).toEqual([]));

test('of several refs the last counts, and what r10k ignores is a warning', () => {
  const text = "mod 'b', git: 'u', tag: 'v1', branch: 'next', tga: 'x'";
  expect(read(text).modules[0]).toMatchObject({ ref: { value: 'next' }, origin: { refs: ['next'] } });
  expect(faultsOf(text)).toEqual([
    'warning: r10k ignores the option :tga',
    'warning: r10k ignores :tag, since :branch follows it',
  ]);
});

test("another tool's form is judged by what shows that tool", () => {
  const text = "forge 'https://forge.example.com'\nmod 'a-b', '~> 1.0'\n";
  expect(faultsOf(text)).toEqual([expect.stringMatching(/^warning/)]);
  expect(faultsOf(text, { 'Puppetfile.lock': '' })).toEqual([]);
  expect(faultsOf(text, { Gemfile: "gem 'librarian-puppet'" })).toEqual([]);
  expect(faultsOf(`${text}metadata`)).toEqual([]);
  expect(faultsOf(`${text}mod 'a-c', :latest # was librarian's`)).toEqual([expect.stringMatching(/^error/)]);
  expect(faultsOf("forge.baseUrl https://forge.example.com\nmod 'a-b', :present")).toEqual([]);
  expect(read("# not librarian\nmod 'a-b'").resolvesDependencies).toBe(false);
});

test('a variable that is set once has its value', () => {
  const line = "mod 'b', git: \"#{base}/b.git\", tag: 'v1'";
  expect(read(`base = 'https://x'\n${line}`)).toMatchObject({ complete: true, modules: [{ url: 'https://x/b.git' }] });
  expect(read(`base = 'x'\nbase = 'y' if z\n${line}`).modules[0].origin.kind).toBe('unknown');
});

test('a conditional value is no slip', () => {
  expect(read("mod 'a', git: 'u', ref: ENV['X'] ? 'b':'c'").problems).toEqual([]);
});

test('an unclosed quote is reported on its own line', () => {
  const text = "mod 'a/a'\nmod 'a/b', '1.0.0\nmod 'a/c', '2.0.0'\nmod 'a/d'\n";
  expect(read(text).problems).toMatchObject([{ start: text.indexOf("'1.0.0") }]);
});

test('each missing comma is reported, and nothing that only follows from one', () => {
  const text = "mod 'a',\n  git: 'u'\n  tag: 'v1'\nmod 'b'\n  :git => 'u',\n  :tag => 'v1'\n";
  expect(read(text).problems.map(({ start, end }) => text.slice(start, end))).toEqual(['tag:', ':git']);
});

test('a plain file is read as Prism reads it', () => {
  const oneOf = (...texts) => fc.constantFrom(...texts);
  const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.flat().join(''));
  const value = oneOf("'a/b'", '"1.0"', "'é😀#'", "''", ':latest', 'true', '"#{a}"', "'a\\'b'", ':a?', 'trueish', '1');
  const argument = joined(oneOf('', '', '', ':git => ', ':tag=>', 'ref: ', 'if: ', 'a:'), value);
  const more = fc.array(joined(oneOf(',', ', ', ' ,\n\t', ", # it's\r\n\n", '\n,', ' '), argument), { maxLength: 2 });
  const ending = oneOf('\n', '\n', '\r\n', " # mod 'x'\n", '\n\n  ', ' if a\n', ',\n', '', '\n  .b\n', '\r');
  const line = joined(oneOf('mod ', 'mod  ', 'forge ', 'moduledir ', '# '), argument, more, ending);
  let plain = 0;
  fc.assert(
    fc.property(joined(oneOf('', '\uFEFF'), fc.array(line, { minLength: 1, maxLength: 2 })), (text) => {
      const code = readPlainPuppetfile(text);
      if (code && ++plain) expect(code).toEqual(readRubyPuppetfile(text));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(plain).toBeGreaterThan(200);
});

test('any text gives places within it', () => {
  for (const text of mutations(SAMPLE, RUBY_PIECES, 400)) {
    const { modules, problems } = read(text);
    expect(
      [...modules, ...problems].every(({ start, end }) => start <= end && end <= text.length),
      text,
    ).toBe(true);
  }
});

test.each([
  ['9.1.0', '>= 4.13.1 < 9.0.0', false],
  ['v4.2.0', '4.x', true],
  ['9.0.0-rc1', '>= 9.0.0', true],
  ['~> 2.1', '>= 2.5.0', true],
  ['~> 2.1.0', '>= 2.5.0', false],
  ['1.0.0', 'newest', undefined],
])('%s in %s is %s', (version, range, met) => expect(meetsRange(version, range)).toBe(met));
