import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { lint, linterFor } from '../test-support/lint.ts';
import schema from './schema.json' with { type: 'json' };

const code = { 'manifests/a.pp': '$a = [foo, bar]\n', 'old/b.pp': '$b = foo\n' };
const [A_BAR, A_FOO, B_FOO] = ['manifests/a.pp:1 no_bar', 'manifests/a.pp:1 no_foo', 'old/b.pp:1 no_foo'];

describe('pplint.yaml', () => {
  test.each([
    ['empty', '', [A_FOO, A_BAR, B_FOO]],
    ['keys with no entries', 'version: 1\nrules:\nexclude:\n', [A_FOO, A_BAR, B_FOO]],
    ['a rule off', 'rules:\n  no_foo: off\n', [A_BAR]],
    ['saved on Windows', '\uFEFFrules:\r\n  no_foo: false\r\n', [A_BAR]],
    ['a severity', 'rules: { no_foo: off, no_bar: error }', [`${A_BAR} error`]],
    ['options', 'rules: { no_bar: off, no_foo: { options: { word: bar } } }', [A_FOO]],
    ['a later preset wins', 'presets: [recommended, strict]\nexclude: [old/]', [`${A_FOO} error`, A_BAR]],
    ['an override', 'overrides: [{ files: [./old], rules: { no_foo: info } }]', [A_FOO, A_BAR, `${B_FOO} info`]],
  ])('%s', async (_, config, expected) => {
    expect(await lint({ ...code, 'pplint.yaml': config })).toEqual(expected);
  });

  test.each([
    ['version: 1\nrule:\n  a: off', "pplint.yaml:2:1: unknown key 'rule'; did you mean 'rules'?"],
    ['format:\n  indentWidth: 4', "pplint.yaml:2:3: unknown key 'indentWidth'; did you mean 'indent_width'?"],
    ['rules:\n  no_fo: off', "pplint.yaml:2:3: unknown rule 'no_fo'; did you mean 'no_foo'?"],
    ['rules:\n  no_foo: warnin', `'no_foo' cannot be "warnin"; did you mean 'warning'?`],
    ['rules:\n  no_foo:\n    options: { wrd: x }', "pplint.yaml:3:16: unknown key 'wrd'; did you mean 'word'?"],
    ['rules:\n  no_foo:\n    options: { word: [x] }', "'word' must be text"],
    ['rules: { syntax: off }', "'syntax' is always an error"],
    ['presets: [strikt]', "pplint.yaml:1:11: unknown preset 'strikt'; did you mean 'strict'?"],
    ['exclude: old', "'exclude' must be a list"],
    ['format: { indent_width: 0 }', 'must be from 1 to 16'],
    ['version: 2', "'version' cannot be 2"],
    ['overrides:\n  - files: [a]', "pplint.yaml:2:5: this entry needs 'rules'"],
    ['forbid:\n  - message: no', "needs one of 'function'"],
    ['rules:\n\tno_foo: off', 'pplint.yaml:2:1: this is not valid YAML'],
    ['- a', 'the file must be a mapping'],
    ['enc: nowhere', 'the ENC output nowhere does not exist'],
  ])('refuses %j', async (config, message) => {
    await expect(lint({ ...code, 'pplint.yaml': config })).rejects.toThrow(message);
  });

  test('a file of format version 1 with every key opens, and matches the schema', async () => {
    const config = `
      version: 1
      presets: [recommended]
      rules: { no_foo: { severity: error, options: { word: foo } } }
      overrides: [{ files: [old/], rules: { no_foo: off } }]
      exclude: [vendor/]
      modulepath: [site]
      enc: enc
      top_scope_variables: [$::site]
      puppet_version: 7
      format: { indent_width: 4, line_width: 100 }
      custom_rules: []
      forbid: [{ name: no_x, resource_type: file, attribute: mode, value: 0777, files: ['*.pp'], message: m }]`;
    const session = await linterFor({ 'pplint.yaml': config, 'enc/a.yaml': '' }).session('/repo');
    expect(session.settingsFor('/repo/a.pp')).toEqual({
      indentWidth: 4,
      lineWidth: 100,
      puppetVersion: 7,
      topScopeVariables: ['site'],
    });
    expect(session.project.modulepath()).toEqual(['/repo/site']);
    expect(new Ajv({ allowUnionTypes: true }).validate(schema, parse(config))).toBe(true);
  });
});

describe('precedence', () => {
  const files = {
    ...code,
    '.puppet-lint.rc': '--no-no_foo-check\n--no-no_bar-check\n',
    'pplint.yaml': 'rules: { no_bar: on }',
  };

  test('pplint.yaml wins over the rc file', async () => {
    expect(await lint(files)).toEqual([A_BAR]);
  });

  test('the command line wins over both', async () => {
    expect(await lint(files, { settings: { onlyChecks: ['no_foo'] } })).toEqual([A_FOO, B_FOO]);
  });

  test('--no-config skips both', async () => {
    expect(await lint(files, { noConfig: true })).toEqual([A_FOO, A_BAR, B_FOO]);
  });

  test('the nearest pplint.yaml governs a file', async () => {
    expect(await lint({ ...files, 'old/pplint.yaml': '' })).toEqual([A_BAR, B_FOO]);
  });

  test('a named file is checked though excluded, except with forceExclude', async () => {
    const excluding = { ...code, 'pplint.yaml': 'exclude: [old]' };
    expect(await lint(excluding, { paths: ['old/b.pp'] })).toEqual([B_FOO]);
    expect(await lint(excluding, { paths: ['old'] })).toEqual([B_FOO]);
    expect(await lint(excluding, { paths: ['old/b.pp'], forceExclude: true })).toEqual([]);
  });
});

test.each([
  ['[*]\nindent_size = 4\nmax_line_length = 100', [4, 100]],
  ['[*]\r\nindent_size=8\r\n[*.{pp,rb}]\r\nIndent_Size = 3 # why\r\n[*.py]\r\nindent_size = 4\r\n', [3, 140]],
  ['[site/**.pp]\nindent_size = 4', [4, 140]],
  ['[*]\nindent_style = tab\nindent_size = 8\nmax_line_length = off', [2, 140]],
])('.editorconfig %j', async (text, expected) => {
  const path = '/repo/site/web/manifests/init.pp';
  const { indentWidth, lineWidth } = (await linterFor({ '.editorconfig': text }).session(path)).settingsFor(path);
  expect([indentWidth, lineWidth]).toEqual(expected);
});

test.each([
  ['function: hiera*', "$a = hiera('a')\n$b = 'b'.hiera_hash\n$c = lookup('c')", [1, 2]],
  [
    'class: legacy::*',
    "include ::legacy::a, b\nclass { ['legacy::b']: }\nclass c inherits legacy::c {}\ninclude legacy",
    [1, 2, 3],
  ],
  ['resource_type: exec', "exec { 'a': }\ncreate_resources('exec', $b)\nfile { '/c': require => Exec['a'] }", [1, 2]],
  [
    'resource_type: file, attribute: mode, value: 0777',
    "file { '/a': mode => '0777' }\nFile { mode => '0777' }\nfile { '/b': mode => '0644' }\nx { 'c': mode => '0777' }",
    [1, 2],
  ],
  ['attribute: ensure, value: latest', "package { 'a': ensure => $x ? { 1 => latest, default => present } }", [1]],
  ['function: hiera, files: [site/]', "$a = hiera('a')", []],
])('forbid %s', async (ban, text, lines) => {
  const found = await lint({ 'a.pp': text, 'pplint.yaml': `forbid: [{ ${ban}, message: No. }]` });
  expect(found).toEqual(lines.map((line) => `a.pp:${line} forbidden error`));
});
