import { homedir } from 'node:os';
import { MemoryHost } from '@pplint/project';
import { describe, expect, test } from 'vitest';
import { readPuppetLintSettings } from './index.ts';

const RULES = [
  '140chars',
  '80chars',
  'documentation',
  'legacy_facts',
  'relative_classname_inclusion',
  'strict_indent',
  'syntax',
];

function read(files: Record<string, string>, configFile?: string) {
  const entries = Object.entries(files).map(([name, text]) => [name.startsWith('/') ? name : `/repo/${name}`, text]);
  return readPuppetLintSettings(new MemoryHost(Object.fromEntries(entries)), '/repo', RULES, { configFile });
}

const off = (...names: string[]) => ({ rules: Object.fromEntries(names.map((name) => [name, { severity: 'off' }])) });
const RELATIVE = { rules: { autoloader_layout: { options: { relative: true } } } };

describe('an rc file', () => {
  test.each([
    ['--no-140chars-check', off('140chars')],
    ['--no-legacy_facts', off('legacy_facts')],
    ['--no-legacy-facts-check', off('legacy_facts')],
    ['# saved with CR alone\r--no-140chars-check\r--no-80chars-check\r', off('140chars', '80chars')],
    ['--no_doc', off('documentation')],
    ['\ufeff--no-140chars-check\r\n  --no-80chars-check # too strict\r\n', off('140chars', '80chars')],
    ['# --no-140chars-check\nmanifests\n', {}],
    ['--no-80chars-check\n--80chars-check', { rules: { '80chars': { severity: 'on' } } }],
    ['--rel', RELATIVE],
    ['--only-checks=documentation,80chars', { onlyChecks: ['documentation', '80chars'] }],
    ['--top_scope_variables role,site', { topScopeVariables: ['role', 'site'] }],
    ['--ignore-paths=pkg/*,my vendor/*', { ignorePaths: ['pkg/*', 'my vendor/*'] }],
    ['--config=.puppet-lint.rc', {}],
    ['--no-80chars-check\n--only-checks=80chars', { onlyChecks: ['80chars'] }],
    ['--fail-on-warn', { failOn: 'warnings' }],
  ])('%j', (text, settings) => {
    expect(read({ '.puppet-lint.rc': text })).toEqual({ settings, output: {}, notices: [] });
  });

  test('sets the output, and keeps quotes as puppet-lint does', () => {
    const text = '--error-level=err\n--log-format="%{path} = %{line}"\n';
    expect(read({ '.puppet-lint.rc': text }).output).toEqual({
      errorLevel: 'error',
      logFormat: '"%{path} = %{line}"',
    });
  });

  test.each([
    ['--no-wmf_styleguide-check', 'pplint has no such check'],
    ['--no-syntax-check', 'pplint has no such check'],
    ['--with', 'unknown flag'],
    ['--log-format', 'it needs a value'],
    ['--error-level=loud', 'all, warning or error'],
    ['--load=missing.rb', 'no such file'],
    ['--load=plugin.rb', 'pplint runs no Ruby'],
    ['--config=missing.rc', 'no such file'],
    ['--config=/home/key', 'outside the repository'],
  ])('gets one notice for %s, and is read on', (line, cause) => {
    const { settings, notices } = read({
      '.puppet-lint.rc': `${line}\n--no-140chars-check`,
      '/home/key': '-----BEGIN',
      'plugin.rb': 'PuppetLint.new_check(:x) do\nend',
    });
    expect(settings).toEqual(off('140chars'));
    expect(notices).toEqual([expect.stringContaining(`.puppet-lint.rc:1: ${line}`)]);
    expect(notices[0]).toContain(cause);
  });

  test('takes the indent from a loaded file that sets nothing else', () => {
    const files = {
      '.puppet-lint.rc': '--load=./lib/indent.rb',
      'lib/indent.rb': '# Four.\nPuppetLint.configuration.chars_per_indent = 4\n',
    };
    expect(read(files)).toEqual({ settings: { indentWidth: 4 }, output: {}, notices: [] });
  });

  test('wins over the ones before it', () => {
    const files = {
      '/etc/puppet-lint.rc': '--log-format=system\n--error-level=error\n--codeclimate-report-file=system\n--json',
      [`${homedir()}/.puppet-lint.rc`]: '--log-format=user\n--error-level=warning\n--codeclimate-report-file=user',
      '.puppet-lint.rc': '--log-format=repo\n--error-level=all',
      'ci.rc': '--log-format=named',
    };
    expect(read(files, '/repo/ci.rc').output).toEqual({
      json: true,
      codeclimateReportFile: { name: 'user' },
      errorLevel: 'all',
      logFormat: 'named',
    });
  });
});

describe('a Rakefile', () => {
  const task = (body: string) => `PuppetLint::RakeTask.new :lint do |config|\n${body}\nend\n`;

  test.each([
    ["PuppetLint.configuration.send('disable_140chars')", off('140chars')],
    ['PuppetLint.configuration.send(:disable_140chars) # long keys\r\n', off('140chars')],
    ['PuppetLint.configuration.disable_documentation', off('documentation')],
    ["PuppetLint.configuration.send('disable_relative')", {}],
    ['# PuppetLint.configuration.disable_documentation\n=begin\nPuppetLint.configuration.disable_80chars\n=end\n', {}],
    ['PuppetLint.configuration.disable_documentation if ENV["FAST"]', {}],
    ['PuppetLint.configuration.relative = true', RELATIVE],
    [task("config.disable_checks = [\n  '140chars', # keys\n  :documentation,\n]"), off('140chars', 'documentation')],
    [task('config.disable_checks = %w[\n  80chars\n]'), off('80chars')],
    [
      `skipped = ["pkg/**/*", 'spec/#*'].freeze\n${task('config.ignore_paths = skipped')}`,
      { ignorePaths: [], leftOutByRake: ['/pkg/**/*', '/spec/#*'] },
    ],
    ["PuppetLint.configuration.send('disable_140chars'.to_sym)", off('140chars')],
    [task("config.disable_checks = ['80chars']\nconfig.disable_checks << '140chars'"), off('80chars', '140chars')],
    [`Other.new do |config|\n  config.ignore_paths = ['other/*']\nend\n${task('')}`, {}],
    [`${task('')}Other.new do |config|\n  config.ignore_paths = ['other/*']\nend\n`, {}],
  ])('%j', (text, settings) => {
    expect(read({ Rakefile: text })).toEqual({ settings, output: {}, notices: [] });
  });

  test.each([
    ['Rakefile', task('config.disable_checks = %w[80chars retired]')],
    ['Rakefile', task('config.only_checks = %w[retired]')],
    ['Rakefile', "PuppetLint.configuration.send('disable_retired')"],
    ['.puppet-lint.rc', '--only-checks=80chars,retired'],
  ])('tells of a check that does not exist, as an rc file does: %s %j', (name, text) => {
    expect(read({ [name]: text }).notices).toEqual([expect.stringMatching(`^${name}:.* no check 'retired'`)]);
  });

  test('tells of a list that it cannot read', () => {
    const { settings, notices } = read({ Rakefile: task('config.ignore_paths = Dir["vendor/*"] + extra') });
    expect([settings, notices]).toEqual([{}, [expect.stringContaining('ignore_paths is ignored')]]);
  });

  test('can make warnings fail, but does not change how findings look', () => {
    const text = task("config.fail_on_warnings = true\nconfig.log_format = '%{path}'");
    expect(read({ Rakefile: text })).toEqual({ settings: { failOn: 'warnings' }, output: {}, notices: [] });
  });
});

test.each([
  [{ Gemfile: "gem 'puppet-lint-strict_indent-check', '~> 3.0'" }, 3],
  [{ Gemfile: "gem 'puppet-lint-strict_indent-check', '>= 3', '< 5'" }, 4],
  [{ Gemfile: 'group :test do\r\n\tgem("voxpupuli-puppet-lint-plugins",\r\n"~> 5.0", require: false)\r\nend' }, 3],
  [{ Gemfile: "gem 'voxpupuli-test', '~> 11.0', :require => false" }, 3],
  [{ Gemfile: "gem 'voxpupuli-test', '>= 9'" }, 4],
  [{ Gemfile: "gem 'voxpupuli-test', '~> 12.0'", 'Gemfile.lock': '    puppet-lint-strict_indent-check (3.0.0)' }, 3],
  [{ Gemfile: "gem 'voxpupuli-test'\n# gem 'voxpupuli-puppet-lint-plugins', '~> 5.0'" }, 4],
  [{ Gemfile: "gem 'puppet-lint', '2.4.2'" }, undefined],
])('with %j, the version of the strict_indent plugin is %s', (files, version) => {
  expect(read(files).settings.strictIndentVersion).toBe(version);
});
