// Tells a report from a file that a person wrote, by the marks that each format always has.
import { DIRECTIVE } from './puppet-lint.ts';

const STARTS = [
  // `json`, `codeclimate` and puppet-lint's JSON, when there is no finding, or by the first one.
  /^\[[[\],\s]*$/,
  /^[[\],\s]+\{[^]{0,2000}"(rule": ?"\w+",\s*"severity|check_name|KIND)":/,
  /^\{[^]{0,400}"driver": ?\{\s*"name": ?"(pplint|Puppet Lint)"/,
  /^<\?xml .*\s+<(testsuites name="pplint"|checkstyle )/,
];

const HEADING = /(?:error|warning|info|ignored)\[\w+\]: /.source;
const CONCISE_LINE = new RegExp(`:\\d+:\\d+: ${HEADING}`);
const FULL_START = new RegExp(`^(?:Checked \\d|== Likely faults ==|${HEADING}|.*${CONCISE_LINE.source})`);
const LINES = [CONCISE_LINE, /^::(error|warning|notice) file=/, /(ERROR|WARNING|FIXED|IGNORED): .* on line \d+/];

const FIELDS: Readonly<Record<string, string>> = {
  line: ' *\\d+ *',
  column: ' *\\d+ *',
  kind: ' *(?:e|w|f|i)[a-z]* *',
  KIND: ' *(?:E|W|F|I)[A-Z]* *',
  check: ' *\\w+ *',
  path: '.*(?:\\.\\w+|Puppetfile) *',
};

/** Undefined for a format that any text would fit. */
function lineOf(logFormat: string): RegExp | undefined {
  const literal = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');
  let [source, end] = ['', 0];
  for (const { 0: directive, 2: plain, 3: name = plain, index } of logFormat.matchAll(DIRECTIVE)) {
    const field = name === undefined ? '%' : (FIELDS[name.replace(/fullpath|filename/, 'path')] ?? '.*');
    source += literal(logFormat.slice(end, index)) + field;
    end = index + directive.length;
  }
  source += literal(logFormat.slice(end));
  return /^(\.\*|\s)*$/.test(source) ? undefined : new RegExp(`^${source}$`);
}

/** In any format, or in the user's own `logFormat`. */
export function isReport(text: string, logFormat = ''): boolean {
  if (STARTS.some((start) => start.test(text))) return true;
  if (FULL_START.test(text) && /^Checked \d+ files?: /m.test(text)) return true;
  const shapes = [...LINES, lineOf(logFormat)];
  // Code and reasons stand indented below their finding.
  const lines = text.split(/\r?\n/).filter((line, index) => line !== '' && (index === 0 || !line.startsWith('  ')));
  return lines.every((line) => shapes.some((shape) => shape?.test(line)));
}
