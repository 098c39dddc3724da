// The two XML formats: JUnit and Checkstyle. A library would save only `element`: fast-xml-builder and xmlbuilder2
// (770 KB) both write control characters as they are, which no XML parser accepts.
import type { Finding } from '@pplint/linter';
import { harmless } from '../terminal.ts';
import { byFile, fullText, type Reporter } from './report.ts';

type Attributes = Readonly<Record<string, string | number>>;

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** XML 1.0 has no way to write most control characters, so they are spelt out as on a terminal. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\p{Cc}/gu, harmless)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

function element(name: string, attributes: Attributes, content = ''): string {
  const opening =
    name +
    Object.entries(attributes)
      .map(([key, value]) => ` ${key}="${escaped(String(value))}"`)
      .join('');
  return content ? `<${opening}>${content}</${name}>\n` : `<${opening}/>\n`;
}

const children = (elements: readonly string[]): string => (elements.length > 0 ? `\n${elements.join('')}` : '');

export const checkstyle: Reporter = (report) => {
  const error = ({ line, column, severity, message, rule }: Finding): string =>
    element('error', { line, column, severity, message, source: `pplint.${rule}` });
  const files = [...byFile(report)].map(([path, findings]) =>
    element('file', { name: report.nameOf(path) }, children(findings.map(error))),
  );
  return DECLARATION + element('checkstyle', { version: '4.3' }, children(files));
};

/** A suite for each file, with a failed case for each finding, or one passing case. */
export const junit: Reporter = (report) => {
  let tests = 0;
  const suites = [...byFile(report)].map(([path, findings]) => {
    const name = report.nameOf(path);
    const cases = findings.map((finding) => {
      const { rule, line, column, severity, message } = finding;
      const text = escaped(`${name}:${line}:${column}: ${fullText(finding, report)}`);
      const failure = element('failure', { type: severity, message }, text);
      return element('testcase', { name: `${rule} at ${line}:${column}`, classname: name }, children([failure]));
    });
    if (cases.length === 0) cases.push(element('testcase', { name: 'pplint', classname: name }));
    tests += cases.length;
    return element('testsuite', { name, tests: cases.length, failures: findings.length, errors: 0 }, children(cases));
  });
  if (report.failures.length > 0) {
    const cases = report.failures.map(({ path, message }) =>
      element(
        'testcase',
        { name: 'pplint', classname: path ? report.nameOf(path) : 'pplint' },
        children([element('error', { message })]),
      ),
    );
    tests += cases.length;
    suites.push(
      element('testsuite', { name: 'pplint', tests: cases.length, failures: 0, errors: cases.length }, children(cases)),
    );
  }
  const totals = { name: 'pplint', tests, failures: report.findings.length, errors: report.failures.length };
  return DECLARATION + element('testsuites', totals, children(suites));
};
