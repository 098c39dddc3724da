import type * as Yaml from 'yaml';
import type { DataDocument, DataEntry, DataNode, DataProblem } from './model.ts';
import { PaddedText } from './padding.ts';
import { refusalOf } from './refusals.ts';
import { plainScalar } from './scalars.ts';

/** How many nodes the aliases of one document may stand for. */
const MAX_ALIASED_NODES = 200_000;
/** Dense YAML takes seconds and hundreds of megabytes for each megabyte beyond this. */
const MAX_MEGABYTES = 2;
const MAX_PADDING_ROUNDS = 20;
const UNREADABLE: DataDocument = { root: undefined, errors: [], readable: false, duplicates: [] };
const TOO_DEEP: DataDocument = { ...UNREADABLE, beyondLimit: 'the YAML is nested too deeply' };
const CORE_TAG = 'tag:yaml.org,2002:';

let library: typeof Yaml | undefined;

class Reader {
  readonly errors: DataProblem[] = [];
  readonly duplicates: { first: DataEntry; again: DataEntry }[] = [];
  readonly #yaml: typeof Yaml;
  readonly #padded: PaddedText;
  readonly #anchors = new Map<string, { node: DataNode; size: number }>();
  #read = 0;
  #aliased = 0;

  constructor(yaml: typeof Yaml, padded: PaddedText) {
    this.#padded = padded;
    this.#yaml = yaml;
  }

  /** `at` stands in for the position of a value that is left out. */
  node(source: Yaml.ParsedNode | null, at: number): DataNode {
    if (!source) return { kind: 'scalar', value: null, start: at, end: at };
    const start = this.#padded.original(source.range[0]);
    const end = this.#padded.original(source.range[1]);
    if (this.#yaml.isAlias(source)) return this.#alias(source.source, start, end);
    const before = this.#read++ + this.#aliased;
    if (!source.anchor) return this.#content(source, start, end);
    this.#anchors.set(source.anchor, { node: { kind: 'unknown', reason: 'it holds itself', start, end }, size: 1 });
    const node = this.#content(source, start, end);
    this.#anchors.set(source.anchor, { node, size: this.#read + this.#aliased - before });
    return node;
  }

  #alias(name: string, start: number, end: number): DataNode {
    const anchor = this.#anchors.get(name);
    if (!anchor) this.errors.push({ start, end, message: `no anchor &${name} comes before this alias` });
    if (!anchor || this.#aliased + anchor.size > MAX_ALIASED_NODES) {
      this.#read++;
      return { kind: 'unknown', reason: 'an alias that cannot be expanded', start, end };
    }
    this.#aliased += anchor.size;
    return anchor.node;
  }

  #content(source: Exclude<Yaml.ParsedNode, Yaml.Alias>, start: number, end: number): DataNode {
    const tag = source.tag?.replace(CORE_TAG, '');
    let node: DataNode;
    if (this.#yaml.isScalar(source)) {
      const text = source.source;
      const isTyped = tag ? /^(?:int|bool|null)$/.test(tag) : source.type === 'PLAIN';
      node = isTyped ? plainScalar(text, { start, end }) : { kind: 'scalar', value: text, start, end };
    } else if (this.#yaml.isSeq(source)) {
      node = {
        kind: 'list',
        items: (source as Yaml.YAMLSeq.Parsed).items.map((item) => this.node(item, start)),
        start,
        end,
      };
    } else node = this.#map(source as Yaml.YAMLMap.Parsed, start, end);
    const isPlainData = !tag || /^(?:str|int|bool|null|seq|map)$/.test(tag);
    return isPlainData ? node : { kind: 'unknown', reason: `it has the tag ${tag}`, start, end };
  }

  #map(source: Yaml.YAMLMap.Parsed, start: number, end: number): DataNode {
    const entries = new Map<string, DataEntry>();
    const written = new Map<string, DataEntry>();
    for (const pair of source.items) {
      const key = this.node(pair.key, start);
      const value = this.node(pair.value, key.end);
      const name =
        key.kind === 'scalar' && key.value !== null && !this.#yaml.isScalar(pair.key)
          ? String(key.value)
          : String(pair.key);
      const merged = name !== '<<' ? [] : value.kind === 'list' ? value.items.toReversed() : [value];
      if (merged.length > 0 && merged.every((each) => each.kind === 'map')) {
        // Psych lets a merge replace the keys written above it.
        for (const each of merged) for (const entry of each.entries.values()) entries.set(entry.name, entry);
        continue;
      }
      const entry = { name, key, value };
      const first = written.get(name);
      const isSameKey = first?.key.kind === 'scalar' && key.kind === 'scalar' ? first.key.value === key.value : true;
      if (first && isSameKey) this.duplicates.push({ first, again: entry });
      written.set(name, entry);
      entries.set(name, entry);
    }
    return { kind: 'map', entries, start, end };
  }
}

export function readYaml(text: string): DataDocument {
  if (text.length > MAX_MEGABYTES * 1024 * 1024)
    return { ...UNREADABLE, beyondLimit: `the YAML is larger than pplint's limit of ${MAX_MEGABYTES} MB` };
  // Loaded here, and not imported, so that a run without YAML does not pay for it.
  library ??= require('yaml') as typeof Yaml;
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, resolveKnownTags: false } as const;
  try {
    // A lone CR ends a line for Ruby, and not for the library.
    const padded = new PaddedText(text.replace(/\r(?!\n)/g, '\n'));
    let document: Yaml.Document.Parsed;
    let error: Yaml.YAMLError | undefined;
    let rounds = 0;
    do {
      document = library.parseDocument(padded.text, { ...options, logLevel: 'silent' });
      if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return TOO_DEEP;
      [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
    } while (error && ++rounds < MAX_PADDING_ROUNDS && padded.padFor(error));
    if (error) {
      const refusal = rounds < MAX_PADDING_ROUNDS ? refusalOf(error, padded.text) : undefined;
      const errors = refusal
        ? [{ ...refusal, start: padded.original(refusal.start), end: padded.original(refusal.end) }]
        : [];
      return { ...UNREADABLE, errors };
    }
    const reader = new Reader(library, padded);
    const root = document.contents ? reader.node(document.contents, 0) : undefined;
    if (reader.errors.length > 0) return { ...UNREADABLE, errors: reader.errors };
    const isEmpty = root?.kind === 'scalar' && root.value === null;
    return { root: isEmpty ? undefined : root, errors: [], readable: true, duplicates: reader.duplicates };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return TOO_DEEP;
  }
}
