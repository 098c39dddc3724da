// Damages a file of a repository, and holds check, fix and format to their promises.
import { format, FormatError } from '@pplint/formatter';
import { dialectOf, parse } from '@pplint/grammar';
import { Linter, UserError } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';

type Random = (limit: number) => number;

const INSERTS = [
  ...`{}[](),;:.?|@='"\\$#/*-&!%\n\t é😀`,
  ...'=> ${ :: <% %> <%= %{ <| |> -> += undef default 0644 $::osfamily Debian hiera "a" [] {} <<:'.split(' '),
  '\r\n',
  ' # note\n',
  ' /* note */ ',
  ' # lint:ignore:140chars\n',
];

function mutate(text: string, random: Random): string {
  const pieces = text.match(/[\w$:]+|"[^"\n]*"|'[^'\n]*'|\s+|[^]/gu) ?? [''];
  const lines = text.split('\n');
  const [at, line] = [random(pieces.length), random(lines.length)];
  const words = pieces.flatMap((piece, index) => (/^[\w$'"]./.test(piece) ? index : []));
  const word = () => words[random(words.length)] ?? 0;
  const changes = [
    () => pieces.toSpliced(at, 1).join(''),
    () => pieces.toSpliced(at, 0, INSERTS[random(INSERTS.length)]!).join(''),
    () => pieces.with(word(), INSERTS[random(INSERTS.length)]!).join(''),
    () => pieces.with(word(), pieces[word()]!).join(''),
    () => pieces.map((piece) => (/^\s+$/.test(piece) && random(12) === 0 ? ' # note\n' : piece)).join(''),
    () => pieces.map((piece) => (piece === ' ' ? (['', '\t', '\n', '  '][random(30)] ?? piece) : piece)).join(''),
    () => lines.toSpliced(line, 1).join('\n'),
    () => lines.toSpliced(line, 0, lines[random(lines.length)]!).join('\n'),
    () => text.replaceAll(/\r?\n/g, '\r\n'),
  ];
  return changes[random(changes.length)]!();
}

export class Fuzzer {
  readonly #host: MemoryHost;
  readonly #linter: Linter;
  #seed: number;

  /** The files are named by absolute paths below `/repo`. */
  constructor(files: Record<string, string>, seed: number) {
    this.#seed = seed;
    this.#host = new MemoryHost(files);
    const settings = { presets: Object.keys(ruleSet.presets) };
    this.#linter = new Linter({ host: this.#host, cwd: '/repo', ruleSet, settings });
  }

  readonly random: Random = (limit) => {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#seed / 2 ** 32) * limit);
  };

  /** The broken promise, if there is one, and the text that broke it. */
  async round(path: string) {
    const original = this.#host.files.get(path)!;
    let text = original;
    for (let edits = 1 + this.random(3); edits > 0; edits--) text = mutate(text, this.random);
    const fault = await this.#faultOf(path, text).catch((error) =>
      error instanceof UserError ? undefined : String(error.stack),
    );
    this.#save(path, original);
    return fault && { path, fault, text };
  }

  #save(path: string, text: string) {
    this.#host.files.set(path, text);
    this.#linter.inputs.edited(path);
  }

  async #faultOf(path: string, text: string) {
    this.#save(path, text);
    const thrown = (await this.#linter.check([path])).failures.find(({ rule }) => rule);
    if (thrown) return thrown.message;

    const fixed = await this.#linter.fix(path, { unsafe: true });
    if (fixed) {
      this.#save(path, fixed.text);
      const again = await this.#linter.fix(path, { unsafe: true });
      if (again) return `a second --fix changes the file again: ${again.fixed[0]?.rule}`;
      const notes = (source: string) => source.split('# note').length;
      if (notes(fixed.text) < notes(text)) return 'a fix loses a comment';
    }

    const dialect = dialectOf(path);
    if (!path.endsWith('.pp') || parse(text, dialect).errors.length > 0) return undefined;
    try {
      const formatted = format(text, { dialect });
      return format(formatted, { dialect }) === formatted ? undefined : 'a second format changes the file again';
    } catch (error) {
      if (error instanceof FormatError) return error.message;
      throw error;
    }
  }
}
