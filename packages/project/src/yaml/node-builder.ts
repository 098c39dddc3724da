import type { Range } from '@pplint/grammar';
import { Refused } from './cursor.ts';
import type { DataEntry, DataNode, DataProblem } from './model.ts';
import { stringOf } from './nodes.ts';
import { isDate, plainScalar, symbolAt } from './scalars.ts';
import type { Token } from './tokens.ts';

/** Whatever walks data may recurse on this promise, which also holds through aliases. */
const MAX_DEPTH = 500;
/** How many values the aliases of one document may stand for. */
const MAX_ALIASED_NODES = 2_000_000;

const CORE = 'tag:yaml.org,2002:';
/** The tags for which Psych needs a class that Puppet does not allow. It passes over any that it does not know. */
const OBJECT_TAGS: Readonly<Record<'scalar' | 'list' | 'map', RegExp>> = {
  scalar:
    /^!(?:(?:str|ruby\/string):.+|ruby\/(?:regexp|range|class|module|object:(?:BigDecimal|DateTime|Complex|Rational)))$/,
  list: /^!(?:seq|ruby\/array):/,
  map: /^!(?:map:|ruby\/(?:struct|object(?!:Hash$)|range$|exception|array:|hash:|marshalable:))|^(?:!|tag:yaml\.org,2002:)(?:set|omap)$/,
};

export class BeyondLimit extends Error {}

export interface Properties {
  readonly anchor?: string | undefined;
  /** With its prefix in full. */
  readonly tag?: Token | undefined;
}

export type Pair = readonly [key: DataNode, value: DataNode];

interface Anchored {
  readonly node: DataNode;
  readonly size: number;
  readonly height: number;
}

const unknownAt = ({ start, end }: Range, reason: string): DataNode => ({ kind: 'unknown', reason, start, end });

/** `!str` and `!!str` are the same to Psych. */
const coreName = (tag: Token): string => tag.text.replace(CORE, '').replace(/^!/, '');

function taggedScalar({ text, start, end }: Token, tag: Token): DataNode {
  const range = { start, end };
  const name = coreName(tag);
  if (name === 'str' || name === 'ruby/string') return { kind: 'scalar', value: text, start, end };
  if (name.startsWith('ruby/sym')) return symbolAt(range);
  const isOpaque = name === 'binary' || name === 'float' || name.startsWith('ruby/');
  return isOpaque ? unknownAt(range, `it has the tag ${name}`) : plainScalar(text, range);
}

/** Makes values of what the parser finds, as Ruby's Psych does under Puppet's safe load. */
export class NodeBuilder {
  readonly unloadable: DataProblem[] = [];
  readonly duplicates: { first: DataEntry; again: DataEntry }[] = [];
  firstAlias: Range | undefined;
  readonly #text: string;
  readonly #anchors = new Map<string, Anchored>();
  /** Keys that are `<<` only as text, and lists that an alias gives. Neither makes a merge. */
  readonly #unmergeable = new Set<DataNode>();
  #built = 0;
  #aliased = 0;
  #depth = 0;
  /** The greatest depth reached within the collection that is being read. */
  #deepest = 0;

  constructor(text: string) {
    this.#text = text;
  }

  alias({ text, start, end }: Token): DataNode {
    const anchored = this.#anchors.get(text);
    if (!anchored)
      throw new Refused(start, end, 'no anchor of this name comes before; a value that starts with * needs quotes');
    this.firstAlias ??= { start, end };
    this.#reach(this.#depth + anchored.height);
    this.#aliased += anchored.size;
    if (this.#aliased > MAX_ALIASED_NODES)
      throw new BeyondLimit(
        `its aliases stand for more than pplint's limit of ${MAX_ALIASED_NODES / 1e6} million values`,
      );
    if (anchored.node.kind === 'list') this.#unmergeable.add(anchored.node);
    return anchored.node;
  }

  scalar(token: Token, { anchor, tag }: Properties): DataNode {
    const { kind, text, start, end } = token;
    let node: DataNode;
    if (tag) node = this.#refuseObject(tag, 'scalar', token) ?? taggedScalar(token, tag);
    else node = kind === 'plain' ? plainScalar(text, token) : { kind: 'scalar', value: text, start, end };
    if (isDate(node))
      this.unloadable.push({
        start,
        end,
        message: 'YAML reads this as a date, and Puppet loads no file that holds one',
        help: 'put it in quotes',
      });
    if (tag?.text === `${CORE}str`) this.#unmergeable.add(node);
    this.#built++;
    if (anchor) this.#anchors.set(anchor, { node, size: 1, height: 0 });
    return node;
  }

  /** `read` gives the list or map that starts `at`. */
  collection(at: Range, { anchor, tag }: Properties, read: () => DataNode): DataNode {
    const before = this.#built++ + this.#aliased;
    const deepestAround = this.#deepest;
    const itself = anchor ? { node: unknownAt(at, 'it holds itself'), size: 1, height: 0 } : undefined;
    if (itself) this.#anchors.set(anchor!, itself);
    this.#deepest = 0;
    this.#reach(++this.#depth);
    let node = read();
    const height = this.#deepest - --this.#depth;
    this.#reach(deepestAround);
    if (tag) {
      const isOpaque = /^(?:omap|str|ruby\/)/.test(coreName(tag));
      const opaque = isOpaque ? unknownAt(node, `it has the tag ${coreName(tag)}`) : node;
      node = this.#refuseObject(tag, node.kind as 'list' | 'map', node) ?? opaque;
    }
    if (itself && this.#anchors.get(anchor!) === itself)
      this.#anchors.set(anchor!, { node, size: this.#built + this.#aliased - before, height });
    return node;
  }

  list(items: readonly DataNode[], { start, end }: Range): DataNode {
    return { kind: 'list', items, start, end };
  }

  map(pairs: readonly Pair[], { start, end }: Range): DataNode {
    const entries = new Map<string, DataEntry>();
    const written = pairs.some(([key]) => stringOf(key) === '<<') ? new Map<string, DataEntry>() : entries;
    for (const [key, value] of pairs) {
      const merged = this.#mergedBy(key, value);
      if (merged) {
        // Psych lets a merge replace the keys written above it.
        for (const each of merged.toReversed()) for (const entry of each.values()) entries.set(entry.name, entry);
        continue;
      }
      const name = stringOf(key) ?? this.#text.slice(key.start, key.end);
      const entry = { name, key, value };
      const first = written.get(name);
      const isSameKey = first?.key.kind === 'scalar' && key.kind === 'scalar' ? first.key.value === key.value : true;
      if (first && isSameKey) this.duplicates.push({ first, again: entry });
      written.set(name, entry);
      entries.set(name, entry);
    }
    return { kind: 'map', entries, start, end };
  }

  #mergedBy(key: DataNode, value: DataNode): ReadonlyMap<string, DataEntry>[] | undefined {
    if (stringOf(key) !== '<<' || this.#unmergeable.has(key) || this.#unmergeable.has(value)) return undefined;
    const maps = value.kind === 'list' ? value.items : [value];
    return maps.every((each) => each.kind === 'map') ? maps.map(({ entries }) => entries) : undefined;
  }

  #refuseObject({ text, start, end }: Token, kind: keyof typeof OBJECT_TAGS, value: Range): DataNode | undefined {
    if (!OBJECT_TAGS[kind].test(text)) return undefined;
    const message = 'this tag makes a Ruby object, and Puppet loads no file that holds one';
    this.unloadable.push({ start, end, message, help: 'write the value as a string, a list or a hash' });
    return unknownAt(value, 'it is a Ruby object');
  }

  #reach(depth: number): void {
    if (depth > MAX_DEPTH) throw new BeyondLimit(`it is nested deeper than pplint's limit of ${MAX_DEPTH} levels`);
    this.#deepest = Math.max(this.#deepest, depth);
  }
}
