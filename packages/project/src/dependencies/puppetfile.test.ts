import { expect, test } from 'vitest';
import { mutations, open, RUBY_PIECES, short } from '../test-support/repo.ts';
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
])('%j names the cause', (text, message, marked) => {
  const [problem] = read(text).problems;
  expect([problem.message, text.slice(problem.start, problem.end)]).toEqual([expect.stringContaining(message), marked]);
});

test('a conditional value is no slip', () => {
  expect(read("mod 'a', git: 'u', ref: ENV['X'] ? 'b':'c'").problems).toEqual([]);
});

test('an unclosed quote is reported on its own line', () => {
  const text = "mod 'a/a'\nmod 'a/b', '1.0.0\nmod 'a/c', '2.0.0'\nmod 'a/d'\n";
  expect(read(text).problems).toMatchObject([{ start: text.indexOf("'1.0.0") }]);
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
