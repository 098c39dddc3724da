// Reads the plain files of a custom backend by their shape, since the backend's Ruby is not run.
import type { Files } from '../files.ts';
import type { DataEntry } from '../yaml/model.ts';
import { entriesOf, stringOf } from '../yaml/nodes.ts';
import type { HieraLayer, HieraSource } from './model.ts';

const REGEX_LITERAL = /^["']?\/(.*)\/([mix]*)["']?$/s;

export interface Section {
  readonly source: HieraSource;
  readonly entries: ReadonlyMap<string, DataEntry>;
}

function patternOf(text: string, { name, value }: DataEntry): string | undefined {
  const isNamedSo = /regex|^_*match$/i.test(name);
  const written = value.kind === 'unknown' ? text.slice(value.start, value.end) : isNamedSo && stringOf(value);
  const [, pattern, flags] = REGEX_LITERAL.exec(written || '') ?? [];
  if (pattern === undefined) return isNamedSo ? stringOf(value) : undefined;
  return flags ? `(?${flags})${pattern}` : pattern;
}

/** None, unless each key of the file is the label of a hash that holds a regex, and the data for the nodes that fit it. */
export function sectionsIn(
  files: Files,
  source: HieraSource,
  labels: ReadonlyMap<string, DataEntry> | undefined,
): Section[] {
  const sections: Section[] = [];
  for (const { value } of labels?.values() ?? []) {
    const { text } = files.text(source.path)!;
    const entries = entriesOf(value);
    const pattern = [...entries.values()].map((entry) => patternOf(text, entry)).find((it) => it !== undefined);
    if (pattern === undefined) return [];
    sections.push({ source: { ...source, pattern }, entries });
  }
  return sections;
}

/** In a tree, a key is known to be read only from the file that its namespace names. */
export function inCustomFile(source: HieraSource, entry: DataEntry): HieraLayer {
  const { namespace, level } = source;
  if (namespace === undefined || namespace === entry.name.replace(/(?:^|::)(?:(?!::).)*$/, ''))
    return { kind: 'entry', source, entry };
  return { kind: 'opaque', reason: `${level.backend} may not look for the key in this file`, level, source };
}
