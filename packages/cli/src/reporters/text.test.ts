import { expect, test, vi } from 'vitest';
import { noColors } from '../terminal.ts';
import { reportOn } from '../test-support/report.ts';
import { summary } from './summary.ts';
import { concise, full } from './text.ts';

test('a finding has a frame for each site, then its condition and help', () => {
  const report = reportOn(
    { 'proxy.pp': `${'\n'.repeat(6)}  package { 'nginx': }\n`, 'install.pp': '\n\n  package { $name: }\n' },
    [
      {
        rule: 'duplicate_declaration',
        at: "'nginx'",
        message: "Package['nginx'] is declared twice",
        label: 'again here',
        related: [{ file: 'install.pp', at: '$name', message: 'first here' }],
        when: "$facts['os']['family'] is 'Debian'",
        help: 'declare it in one class',
      },
    ],
  );
  expect(full(report, noColors)).toBe(`error[duplicate_declaration]: Package['nginx'] is declared twice
  proxy.pp:7:13
   7 |   package { 'nginx': }
     |             ^^^^^^^ again here
  install.pp:3:13
   3 |   package { $name: }
     |             ----- first here
  when: $facts['os']['family'] is 'Debian'
  help: declare it in one class

`);
  expect(concise(report, noColors)).toBe(
    "proxy.pp:7:13: error[duplicate_declaration]: Package['nginx'] is declared twice, when $facts['os']['family'] is 'Debian'\n",
  );
});

test.each([
  ['tabs', '\ta\tbad', 'bad', '    a    bad', '         ^^^'],
  ['wide characters', "'日本' 語", '語', "'日本' 語", '       ^^'],
  ['an emoji and a combining accent', '👩‍💻e\u0301 bad', 'bad', '👩‍💻e\u0301 bad', '    ^^^'],
  ['control characters', '\x1b[2J\u202e bad', 'bad', '\\u{1b}[2J\\u{202e} bad', `${' '.repeat(18)}^^^`],
  ['CRLF', 'a bad\r\nb\r\n', 'bad\r\nb', 'a bad', '  ^^^'],
  ['a line end', 'a\r\n', '\n', 'a', ' ^'],
  [
    'a long line',
    `${'a'.repeat(5000)}bad${'z'.repeat(5000)}`,
    'bad',
    `…${'a'.repeat(60)}bad${'z'.repeat(57)}…`,
    `${' '.repeat(61)}^^^`,
  ],
])('the marker is in place with %s', (_, text, at, source, marker) => {
  const lines = full(reportOn({ 'a.pp': text }, [{ at }]), noColors).split('\n');
  expect(lines.slice(2, 4)).toEqual([`   1 | ${source}`, `     | ${marker}`]);
});

test('a name or message cannot command a terminal or a CI runner', () => {
  vi.stubEnv('GITHUB_ACTION', 'run');
  const report = reportOn({ '::stop\x1b[2J.pp': 'a' }, [{ at: 'a', message: 'one\n##[error]two\x07' }]);
  const text = concise(report, noColors);
  vi.unstubAllEnvs();
  expect(text).toBe(':\u200b:stop\\u{1b}[2J.pp:1:1: error[some_rule]: one\\n#\u200b#[error]two\\u{7}\n');
});

test('errors come last, and keep their frames when a flood of warnings loses them', () => {
  const warnings = Array.from({ length: 51 }, () => ({ at: 'b', severity: 'warning' as const }));
  const lines = full(reportOn({ 'a.pp': 'a b' }, [{ at: 'a' }, ...warnings]), noColors).split('\n');
  expect(lines.slice(50, 55)).toEqual([
    'a.pp:1:3: warning[some_rule]: it is wrong',
    '',
    'error[some_rule]: it is wrong',
    '  a.pp:1:1',
    '   1 | a b',
  ]);
});

test('likely faults stand between style and errors, and keep their frames too', () => {
  const style = Array.from({ length: 51 }, () => ({ at: 'b', severity: 'warning' as const }));
  const likely = { at: 'a', rule: 'likely', severity: 'warning', category: 'fault' } as const;
  const text = full(reportOn({ 'a.pp': 'a b' }, [{ at: 'a' }, likely, ...style]), noColors);
  expect(
    text
      .split('\n')
      .slice(51)
      .filter((line) => /^\S/.test(line)),
  ).toEqual(['== Likely faults ==', 'warning[likely]: it is wrong', '== Errors ==', 'error[some_rule]: it is wrong']);
});

test('the summary counts by rule, and says what --fix can do', () => {
  const fix = (safety: 'safe' | 'unsafe' | 'suggestion') => ({ title: '', safety, edits: [] });
  const report = reportOn({ 'a.pp': 'a' }, [
    { at: 'a', rule: 'unknown_class', fix: fix('suggestion') },
    { at: 'a', rule: 'facts', severity: 'warning', category: 'fault', fix: fix('unsafe') },
    { at: 'a', rule: 'quotes', severity: 'warning', fix: fix('safe') },
    { at: 'a', rule: 'quotes', severity: 'warning' },
    { at: 'a', rule: 'quotes', severity: 'warning', ignored: { reason: '' } },
  ]);
  expect(summary(report, noColors)).toBe(`   2 style         quotes         1 with --fix
   1 likely fault  facts          1 with --fix --unsafe-fixes
   1 error         unknown_class

Checked 1 file: 1 error and 3 warnings (1 likely fault, 2 about style).
Fixable: 1 with --fix, 1 more with --fix --unsafe-fixes.
`);
});
