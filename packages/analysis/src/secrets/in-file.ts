import { perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import { type DataDocument, ParsedFile, type Project, type SourceFile, type TextFile } from '@pplint/project';
import type { Analysis } from '../analysis.ts';
import { formsIn } from './forms.ts';
import { secretsInCode } from './in-code.ts';
import { secretsInData } from './in-data.ts';
import { secretsInBrokenText, secretsInText } from './in-text.ts';
import type { Secret, WrittenSecret } from './model.ts';
import { mayBeSecret } from './names.ts';

const mayBeOne = perObject(({ text }: Secret) => mayBeSecret(text));

export const isSecret = (analysis: Analysis, secret: Secret): boolean =>
  mayBeOne(secret) && (secret.onlyIf?.(analysis) ?? true);

/** A text that lacks this does not quote the value. */
const beginningOf = (value: string): string => /\w{1,3}/.exec(value)?.[0] ?? value;

/** What may be a secret, by the file's text alone. */
interface Candidates {
  readonly all: readonly WrittenSecret[];
  readonly evident: readonly WrittenSecret[];
}

function writtenAt(text: string, { start, end }: Range): WrittenSecret {
  return { start, end, text: text.slice(start, end).replace(/^['"]|['"]$/g, '') };
}

function candidatesIn(file: TextFile | SourceFile, data: DataDocument | undefined): Candidates {
  const { text } = file;
  const isBroken = 'tree' in file ? file.recovered : data && (!data.readable || data.errors.length > 0);
  const all = ('tree' in file ? secretsInCode(file) : secretsInText(text)).concat(
    data ? secretsInData(text, data) : [],
    // The tree of one of Bolt's files has neither its comments nor the keys that Bolt does not know.
    'data' in file ? secretsInText(text) : [],
    isBroken ? secretsInBrokenText(text) : [],
    formsIn(text).map((at) => writtenAt(text, at)),
  );
  return { all, evident: all.filter((secret) => !secret.onlyIf && mayBeSecret(secret.text)) };
}

/** Those in a value that is no secret as a whole, such as a script. */
export const secretsWithin = (text: string): Secret[] => [
  ...secretsInText(text),
  ...formsIn(text).map((at) => writtenAt(text, at)),
];

const kept = perObject((_file: TextFile): { candidates?: Candidates } => ({}));

function parsed(project: Project, file: TextFile): TextFile | SourceFile {
  if ('tree' in file) return file;
  const ofBolt = project.bolt.source(file.path);
  if (!/\.e?pp$/.test(file.path)) return ofBolt?.text === file.text ? ofBolt : file;
  const saved = project.source(file.path);
  return saved?.text === file.text ? saved : new ParsedFile(file, saved?.dialect ?? 'manifest');
}

export function candidatesOf(project: Project, given: TextFile): Candidates {
  const file = parsed(project, given);
  const hasDataName = /\.(?:e?ya?ml|json)$/.test(file.path) || project.fileKind(file.path) === 'hieraData';
  const isData = hasDataName && !('tree' in file) && project.text(file.path)?.text === file.text;
  return (kept(file).candidates ??= candidatesIn(file, isData ? project.data(file.path) : undefined));
}

/** With a `*` for each character in the ranges but line breaks, so that positions hold. */
export function masked(text: string, ranges: readonly Range[]): string {
  let result = '';
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    result += text.slice(result.length, Math.max(start, result.length));
    result += text.slice(result.length, end).replace(/[^\r\n]/g, '*');
  }
  return result + text.slice(result.length);
}

/** The secrets that are written in one file. */
export class FileSecrets {
  readonly file: TextFile;
  /** `isSecret` has the last word on each. */
  readonly candidates: readonly WrittenSecret[];
  /** The secrets that can be recognised from this file alone. */
  readonly evident: readonly WrittenSecret[];
  readonly #analysis: Analysis;
  #byBlock: Map<number, WrittenSecret[]> | undefined;

  /** `flagged` are further places, which a rule knows to be secret. */
  constructor(analysis: Analysis, file: TextFile, flagged: readonly Range[] = []) {
    this.file = file;
    this.#analysis = analysis;
    const { all, evident } = candidatesOf(analysis.project, file);
    const more = flagged.map((at) => writtenAt(file.text, at));
    this.candidates = more.length > 0 ? all.concat(more) : all;
    this.evident = more.length > 0 ? evident.concat(more) : evident;
  }

  /** Those that overlap the range. */
  in(range: Range): WrittenSecret[] {
    return this.#candidatesIn(range).filter((secret) => isSecret(this.#analysis, secret));
  }

  /** Those in the range of which the text may hold something. Other files are read only for the sake of these. */
  quotedIn(text: string, range: Range): WrittenSecret[] {
    return this.#candidatesIn(range).filter((secret) => {
      const written = this.file.text.slice(Math.max(range.start, secret.start), Math.min(range.end, secret.end));
      const isQuoted = [written, secret.text].some((each) => text.includes(beginningOf(each)));
      return isQuoted && isSecret(this.#analysis, secret);
    });
  }

  #candidatesIn(range: Range): WrittenSecret[] {
    const byBlock = (this.#byBlock ??= byBlocks(this.candidates));
    const near: WrittenSecret[] = [];
    const first = range.start >> BLOCK_BITS;
    for (let block = first; block <= range.end >> BLOCK_BITS; block++)
      byBlock.get(block)?.forEach((secret) => {
        const isNew = block === first || secret.start >> BLOCK_BITS === block;
        if (isNew && secret.start < range.end && range.start < secret.end) near.push(secret);
      });
    return near;
  }
}

/** Ranges are found by the stretches of 256 characters that they touch. */
const BLOCK_BITS = 8;

function byBlocks(secrets: readonly WrittenSecret[]): Map<number, WrittenSecret[]> {
  const blocks = new Map<number, WrittenSecret[]>();
  for (const secret of secrets)
    for (let block = secret.start >> BLOCK_BITS; block <= secret.end >> BLOCK_BITS; block++)
      if (!blocks.get(block)?.push(secret)) blocks.set(block, [secret]);
  return blocks;
}
