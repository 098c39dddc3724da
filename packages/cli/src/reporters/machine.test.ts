import { SaxesParser } from 'saxes';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cwd } from '../files.ts';
import { reportOn } from '../test-support/report.ts';
import { codeclimate } from './codeclimate.ts';
import { github } from './github.ts';
import { json } from './json.ts';
import { faultInLogFormat, puppetLintJson, puppetLintText } from './puppet-lint.ts';
import { sarif } from './sarif.ts';
import { checkstyle, junit } from './xml.ts';

const NAME = 'a b/<&">,:%#?\né.pp';
const MESSAGE = '100% <b>"x"</b> & ]]> [a](b)\n::error::\x1b[2J';
const fix = { title: 'Remove it', safety: 'safe' as const, edits: [{ start: 5, end: 8, text: '' }] };
const hostile = reportOn({ [NAME]: '\n😀  bad\n', 'clean.pp': 'ok' }, [
  { at: 'bad', message: MESSAGE, help: 'remove it', fix, related: [{ file: 'clean.pp', at: 'ok', message: 'see' }] },
]);

/** Throws unless the text is well-formed. */
function elementsOf(xml: string) {
  const elements: Record<string, unknown>[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

afterEach(() => vi.unstubAllEnvs());

test('json', () => {
  const place = { line: 2, column: 4, endLine: 2, endColumn: 7 };
  expect(JSON.parse(json(hostile))).toEqual([
    {
      path: NAME,
      ...place,
      rule: 'some_rule',
      severity: 'error',
      category: 'style',
      message: MESSAGE,
      help: 'remove it',
      related: [{ path: 'clean.pp', line: 1, column: 1, endLine: 1, endColumn: 3, message: 'see' }],
      fix: { title: 'Remove it', safety: 'safe', edits: [{ ...place, text: '' }] },
    },
  ]);
});

test('github', () => {
  expect(github(hostile)).toBe(
    '::error file=a b/<&">%2C%3A%25#?%0Aé.pp,line=2,endLine=2,col=4,endColumn=7,title=pplint (some_rule)::' +
      '100%25 <b>"x"</b> & ]]> [a](b)%0A::error::\\u{1b}[2J%0Aclean.pp:1:1: see%0Ahelp: remove it\n',
  );
});

test('sarif', () => {
  const [{ tool, results, originalUriBaseIds }] = JSON.parse(sarif(hostile)).runs;
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  expect(
    decodeURIComponent(new URL(artifactLocation.uri, originalUriBaseIds[artifactLocation.uriBaseId].uri).pathname),
  ).toBe(`${cwd}/${NAME}`);
  expect(region).toEqual({ startLine: 2, startColumn: 4, endLine: 2, endColumn: 7 });
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe('some_rule');
  expect(results[0]).toMatchObject({ level: 'error', message: { text: expect.not.stringContaining('](') } });
});

test('sarif doubles braces, which would be placeholders', () => {
  const report = reportOn({ 'a.pp': 'a' }, [{ at: 'a', message: 'write ${a}' }]);
  expect(JSON.parse(sarif(report)).runs[0].results[0].message.text).toBe('write ${{a}}');
});

describe('where a service takes only so many, faults come first', () => {
  const few = reportOn({ 'a.pp': 'a' }, [
    { at: 'a', rule: 'style', severity: 'warning' },
    { at: 'a', rule: 'likely', severity: 'warning', category: 'fault' },
    { at: 'a', rule: 'certain' },
  ]);

  test('github', () => {
    expect(github(few).match(/(?<=\()\w+/g)).toEqual(['certain', 'likely', 'style']);
  });

  test('sarif', () => {
    const findings = [...Array(25_000).fill(few.findings[0]), ...few.findings];
    const [{ results, invocations }] = JSON.parse(sarif({ ...few, findings })).runs;
    expect([results.length, results[0].ruleId, results[1].ruleId]).toEqual([25_000, 'certain', 'likely']);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('25000 most pressing of 25003');
  });
});

test('codeclimate gives each finding a fingerprint of its own that survives a move', () => {
  const issues = (text: string) =>
    JSON.parse(
      codeclimate(
        reportOn({ [NAME]: text }, [
          { at: 'a', message: MESSAGE },
          { at: 'b', message: MESSAGE },
        ]),
      ),
    );
  const [first, second] = issues('a b');
  expect(first).toEqual({
    type: 'issue',
    check_name: 'some_rule',
    description: expect.not.stringContaining('\n'),
    categories: ['Style'],
    severity: 'major',
    location: { path: NAME, lines: { begin: 1, end: 1 } },
    fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/),
  });
  expect(second.fingerprint).not.toBe(first.fingerprint);
  expect(issues('\n\na b')[0].fingerprint).toBe(first.fingerprint);
});

const XML_MESSAGE = MESSAGE.replace('\x1b', '\\u{1b}');

test('checkstyle', () => {
  expect(elementsOf(checkstyle(hostile)).slice(1)).toEqual([
    { tag: 'file', name: NAME },
    { tag: 'error', line: '2', column: '4', severity: 'error', message: XML_MESSAGE, source: 'pplint.some_rule' },
    { tag: 'file', name: 'clean.pp' },
  ]);
});

test('junit', () => {
  expect(elementsOf(junit({ ...hostile, failures: [{ message: 'lone \ud800' }] }))).toMatchObject([
    { tag: 'testsuites', tests: '3', failures: '1', errors: '1' },
    { tag: 'testsuite', name: NAME, tests: '1', failures: '1', errors: '0' },
    { tag: 'testcase', name: 'some_rule at 2:4', classname: NAME },
    { tag: 'failure', type: 'error', message: XML_MESSAGE },
    { tag: 'testsuite', name: 'clean.pp', failures: '0' },
    { tag: 'testcase' },
    { tag: 'testsuite', errors: '1' },
    { tag: 'testcase' },
    { tag: 'error', message: 'lone \ufffd' },
  ]);
});

describe("puppet-lint's shapes", () => {
  const report = reportOn({ 'm/a.pp': '  a bad\n', 'clean.pp': '' }, [
    { at: 'bad', severity: 'warning', message: '%{line} $&' },
  ]);

  test.each([
    [{}, 'WARNING: %{line} $& on line 1 (check: some_rule)\n'],
    [{ withFilename: true }, 'm/a.pp - WARNING: %{line} $& on line 1 (check: some_rule)\n'],
    [{ logFormat: '%{filename}|%{fullpath}|%{column}|%{kind}|100%%' }, `a.pp|${cwd}/m/a.pp|5|warning|100%\n`],
    [{ logFormat: '%<line>3d|%<column>03d|%-9<kind>s|%<check>.4s' }, '  1|005|warning  |some\n'],
    [{ logFormat: '%{line}', withContext: true }, '1\n\n  a bad\n    ^\n\n'],
  ])('text with %j', (output, text) => {
    vi.stubEnv('GITHUB_ACTION', undefined);
    expect(puppetLintText(report, output)).toBe(text);
  });

  test('text in GitHub Actions', () => {
    vi.stubEnv('GITHUB_ACTION', 'run');
    expect(puppetLintText(report, { logFormat: '%{line}' })).toBe(
      '1\n\n::warning file=m/a.pp,line=1,col=5::%25{line} $& (check: some_rule)\n',
    );
  });

  test('an unknown placeholder is refused', () => {
    expect(faultInLogFormat('%{linenumber}')).toContain('has no %{linenumber}');
  });

  test('JSON has an array for each file', () => {
    const names = { path: 'm/a.pp', fullpath: `${cwd}/m/a.pp`, filename: 'a.pp' };
    const problem = {
      message: '%{line} $&',
      line: 1,
      column: 5,
      kind: 'warning',
      KIND: 'WARNING',
      check: 'some_rule',
      ...names,
    };
    expect(JSON.parse(puppetLintJson(report, {}))).toEqual([[problem], []]);
  });
});
