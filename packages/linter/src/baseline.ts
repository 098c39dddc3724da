import { groupBy } from '@pplint/base/collections';
import { type Host, relativePath, toAbsolute } from '@pplint/project';
import { type Finding, UserError } from './finding.ts';
import { SYNTAX_RULE } from './rule.ts';
import { messageOf } from './to-finding.ts';

const VERSION = 1;
const ENTRY = /^\S+ [0-9a-f]{8} [0-9a-f]{8}$/;
/** A finding on a whole class must not change with the class's body. */
const CODE_PREFIX = 40;

/** Hashes of the marked code and of its line, so that neither line numbers nor the code itself are stored. */
interface Fingerprint {
  readonly rule: string;
  readonly code: string;
  readonly line: string;
}

/** By the name of the file. */
export type Entries = ReadonlyMap<string, readonly Fingerprint[]>;

/** Where a baseline's paths start, and how to read the files. */
export interface BaselinePlace {
  readonly directory: string;
  readonly host: Host;
}

/** Blind to all that the formatter changes. */
export const bare = (text: string): string => text.replace(/[\s,;]+/g, '');
const hash = (text: string): string => process.getBuiltinModule('node:crypto').hash('sha1', text).slice(0, 8);

function fingerprintOf({ rule, path, start, end }: Finding, host: Host): Fingerprint {
  const content = host.read(path);
  const text = typeof content === 'string' ? content : '';
  const lineEnd = text.indexOf('\n', start);
  const line = bare(
    text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, lineEnd === -1 ? undefined : lineEnd),
  );
  const code = bare(text.slice(start, Math.min(end, start + 50 * CODE_PREFIX))).slice(0, CODE_PREFIX);
  return { rule, code: hash(code || line), line: hash(line) };
}

const entryOf = ({ rule, code, line }: Fingerprint): string => `${rule} ${code} ${line}`;

/** A syntax error hides every other finding in its file, so it is never accepted. */
const canBeAccepted = ({ rule, ignored }: Finding): boolean => rule !== SYNTAX_RULE && !ignored;

function byFile(findings: readonly Finding[], directory: string): Map<string, Finding[]> {
  return groupBy(findings.filter(canBeAccepted), ({ path }) => relativePath(directory, path));
}

/** What a run did not look at stays as an earlier baseline has it. */
export interface EarlierBaseline {
  readonly text: string;
  /** Whether the run would have shown the file's findings of that rule, if it has any. */
  readonly covers: (path: string, rule: string) => boolean;
}

/** Even one that is damaged, or from a newer pplint. */
export const isBaseline = (text: string): boolean =>
  /^\s*\{\s*"version":\s*\d+,\s*"files":\s*\{(\s*\}\s*\}\s*$|[^]*"\S+ [0-9a-f]{8} [0-9a-f]{8}")/.test(text);

/** The text of a baseline that accepts these findings. */
export function writeBaseline(findings: readonly Finding[], place: BaselinePlace, earlier?: EarlierBaseline): string {
  const { directory, host } = place;
  const entries = new Map<string, Fingerprint[]>();
  for (const [name, prints] of earlier ? readBaseline(earlier.text) : []) {
    const kept = prints.filter(({ rule }) => !earlier!.covers(toAbsolute(name, directory), rule));
    if (kept.length > 0) entries.set(name, kept);
  }
  for (const [name, group] of byFile(notAccepted(findings, entries, place), directory))
    entries.set(name, [...(entries.get(name) ?? []), ...group.map((finding) => fingerprintOf(finding, host))]);
  const files = [...entries.keys()].sort().map((name) => [name, entries.get(name)!.map(entryOf).sort()]);
  return `${JSON.stringify({ version: VERSION, files: Object.fromEntries(files) }, undefined, 2)}\n`;
}

export function readBaseline(text: string): Entries {
  let content: { version?: unknown; files?: Record<string, unknown> } | null;
  try {
    content = JSON.parse(text.trimStart());
  } catch (error) {
    throw new UserError(`the baseline is not valid JSON: ${messageOf(error)}`);
  }
  if (typeof content?.version === 'number' && content.version > VERSION) {
    throw new UserError(`the baseline has format version ${content.version}, which needs a newer pplint`);
  }
  if (content?.version !== VERSION || typeof content.files !== 'object' || !content.files) {
    throw new UserError('this is not a baseline: write one with --write-baseline');
  }
  const files = Object.entries(content.files).map(([name, entries]): [string, Fingerprint[]] => {
    const isSound = Array.isArray(entries) && entries.every((entry) => typeof entry === 'string' && ENTRY.test(entry));
    if (!isSound) throw new UserError(`the baseline's entries for ${name} are damaged`);
    return [
      name,
      entries
        .map((entry: string) => entry.split(' '))
        .map(([rule = '', code = '', line = '']) => ({ rule, code, line })),
    ];
  });
  return new Map(files);
}

/** Exact matches are paired first, so that of two alike it is the new finding that is left over. */
const MATCH_KEYS: readonly ((print: Fingerprint) => string)[] = [
  entryOf,
  ({ rule, line }) => `${rule} ${line}`,
  ({ rule, code }) => `${rule} ${code}`,
];

/** The findings that the baseline does not accept. Each entry accepts one. */
export function applyBaseline(findings: readonly Finding[], text: string, place: BaselinePlace): Finding[] {
  return notAccepted(findings, readBaseline(text), place);
}

export function notAccepted(
  findings: readonly Finding[],
  baseline: Entries,
  { directory, host }: BaselinePlace,
): Finding[] {
  const accepted = new Set<Finding>();
  for (const [name, group] of byFile(findings, directory)) {
    let unmatched = baseline.get(name);
    if (!unmatched) continue;
    const prints = new Map(group.map((finding) => [finding, fingerprintOf(finding, host)]));
    for (const keyOf of MATCH_KEYS) {
      const pool: Map<string, Fingerprint[]> = groupBy(unmatched, keyOf);
      for (const [finding, print] of prints)
        if (!accepted.has(finding) && pool.get(keyOf(print))?.pop()) accepted.add(finding);
      unmatched = [...pool.values()].flat();
    }
  }
  return findings.filter((finding) => !accepted.has(finding));
}
