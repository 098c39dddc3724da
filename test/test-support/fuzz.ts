// Damages a file of a repository, and holds check, fix and format to their promises.
import { format, FormatError } from '@pplint/formatter';
import { dialectOf, parse } from '@pplint/grammar';
import { Linter, UserError } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import type { Dice } from './dice.ts';

const INSERTS = [
  ...`{}[](),;:.?|@='"\\$#/*-&!%\n\t é😀`,
  ...'=> ${ :: <% %> <%= %{ <| |> -> += undef default 0644 $::osfamily Debian hiera "a" [] {} <<:'.split(' '),
  '\r\n',
  ' # note\n',
  ' /* note */ ',
  ' # lint:ignore:140chars\n',
];

function mutate(text: string, { below, pick }: Dice): string {
  const pieces = text.match(/[\w$:]+|"[^"\n]*"|'[^'\n]*'|\s+|[^]/gu) ?? [''];
  const lines = text.split('\n');
  const [at, line] = [below(pieces.length), below(lines.length)];
  const words = pieces.flatMap((piece, index) => (/^[\w$'"]./.test(piece) ? index : []));
  const word = () => pick(words) ?? 0;
  const changes = [
    () => pieces.toSpliced(at, 1).join(''),
    () => pieces.toSpliced(at, 0, pick(INSERTS)).join(''),
    () => pieces.with(word(), pick(INSERTS)).join(''),
    () => pieces.with(word(), pieces[word()]!).join(''),
    () => pieces.map((piece) => (/^\s+$/.test(piece) && below(12) === 0 ? ' # note\n' : piece)).join(''),
    () => pieces.map((piece) => (piece === ' ' ? (['', '\t', '\n', '  '][below(30)] ?? piece) : piece)).join(''),
    () => lines.toSpliced(line, 1).join('\n'),
    () => lines.toSpliced(line, 0, pick(lines)).join('\n'),
    () => text.replaceAll(/\r?\n/g, '\r\n'),
  ];
  return pick(changes)();
}

export class Fuzzer {
  readonly #host: MemoryHost;
  readonly #linter: Linter;

  /** The files are named by absolute paths below `/repo`. */
  constructor(files: Record<string, string>) {
    this.#host = new MemoryHost(files);
    const settings = { presets: Object.keys(ruleSet.presets) };
    this.#linter = new Linter({ host: this.#host, cwd: '/repo', ruleSet, settings });
  }

  /** The broken promise, if there is one, and the text that broke it. */
  async round(path: string, dice: Dice) {
    const original = this.#host.files.get(path)!;
    let text = original;
    for (let edits = 1 + dice.below(3); edits > 0; edits--) text = mutate(text, dice);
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
