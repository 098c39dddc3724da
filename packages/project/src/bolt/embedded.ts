// Puppet code in the strings of a YAML or JSON file, with its places in that file.
import { addOffsets } from '@pplint/base/offsets';
import { type Expression, parse, type Range, type SyntaxProblem } from '@pplint/grammar';
import type { DataNode } from '../yaml/model.ts';
import { stringOf } from '../yaml/nodes.ts';

/** A text to parse, and the offset in the file of each of its characters. */
interface Snippet {
  readonly code: string;
  readonly offsets: readonly number[];
}

/** What Bolt escapes to make a double-quoted string of Puppet's from a value. */
const ESCAPED_TO_EVALUATE = /["\\]|#[{$@]/y;
const ESCAPED_TO_VALIDATE = /"|\\(?![$s])/y;
/** To validate, it escapes every character but the last, which then leaves the string open. */
const OPEN_ENDING = /["\\]$/;

export const rangeOf = ({ start, end }: Range): Range => ({ start, end });

export const invalidAt = (range: Range): Expression => ({ type: 'Invalid', ...rangeOf(range) });

/** A copy in which each range is where the file has it. */
function placed<Value>(value: Value, offsets: readonly number[]): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => placed(item, offsets)) as Value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, placed(item, offsets)]));
  if (!('start' in value && 'end' in value)) return copy as Value;
  const { start, end } = value as Range;
  const from = offsets[start] ?? offsets.at(-1)! + 1;
  return { ...copy, start: from, end: end > start ? offsets[end - 1]! + 1 : from } as Value;
}

function inQuotes({ code, offsets }: Snippet, escaped: RegExp): Snippet {
  const quoted = { code: '"', offsets: [offsets[0]!] };
  offsets.forEach((offset, index) => {
    escaped.lastIndex = index;
    const written = escaped.test(code) ? `\\${code[index]}` : code[index]!;
    quoted.code += written;
    quoted.offsets.push(...Array<number>(written.length).fill(offset));
  });
  return { code: `${quoted.code}"`, offsets: [...quoted.offsets, offsets.at(-1)!] };
}

/** Parses the strings of one file. Code with a fault gives an Invalid node, and an entry in `errors`. */
export class EmbeddedCode {
  readonly errors: SyntaxProblem[] = [];
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** The first character of the scalar as written, which tells its style. */
  styleOf({ start }: DataNode): string {
    return this.#text[start] ?? '';
  }

  dataType(node: DataNode): Expression {
    const text = stringOf(node);
    if (text === undefined) return invalidAt(node);
    const statements = text.trim() ? this.#parse(this.#snippet(node)) : [];
    if (!statements) return invalidAt(node);
    const [type, another] = statements;
    if (!another && (type?.type === 'Access' ? type.target : type)?.type === 'TypeName') return type!;
    const help = 'name a Puppet data type, with its capital letter, such as String or Optional[Integer]';
    this.errors.push({ ...rangeOf(node), code: 'not_a_type', message: 'this is no data type', help });
    return invalidAt(node);
  }

  statements(node: DataNode, help: string): readonly Expression[] {
    return this.#parse(this.#snippet(node), help) ?? [invalidAt(node)];
  }

  interpolated(node: DataNode, help: string): Expression {
    const [text] = this.#parse(inQuotes(this.#snippet(node), ESCAPED_TO_EVALUATE), help) ?? [];
    return text ? { ...text, ...rangeOf(node) } : invalidAt(node);
  }

  /** Whether the text passes as a double-quoted string of Puppet's, as Bolt asks of it when it loads a step. */
  validates(node: DataNode, help: string): boolean {
    const text = stringOf(node)!;
    if (OPEN_ENDING.test(text)) {
      const message = `Bolt cannot load a text that ends in ${text.at(-1)}`;
      this.errors.push({ ...rangeOf(node), code: 'open_ending', message, help });
      return false;
    }
    return !text.includes('$') || !!this.#parse(inQuotes(this.#snippet(node), ESCAPED_TO_VALIDATE), help);
  }

  #snippet(node: DataNode): Snippet {
    const code = stringOf(node)!;
    const header = /^(?:["']|[|>].*)?/.exec(this.#text.slice(node.start, node.end))![0];
    const offsets: number[] = [];
    addOffsets(this.#text, { value: code, start: node.start + header.length, end: node.end }, offsets);
    return { code, offsets };
  }

  #parse({ code, offsets }: Snippet, help?: string): readonly Expression[] | undefined {
    const { tree, errors } = parse(code, 'plan');
    if (errors.length === 0) return placed(tree.statements, offsets);
    // The first is enough, and its fix would not heed the quoting of the YAML or JSON.
    const { start, end, code: kind, message } = errors[0]!;
    this.errors.push(placed({ start, end, code: kind, message, ...(help && { help }) }, offsets));
    return undefined;
  }
}
