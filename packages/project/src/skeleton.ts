import { perObject } from '@pplint/base/collections';
import { type Dialect, type Range, tokensOf } from '@pplint/grammar';
import type { Location, SourceFile, TextFile } from './model.ts';
import type { Project } from './project-interface.ts';

/** Whether `[` opens a list may hang on a block comment's last character, so a gap with one is not plain. */
const PLAIN_GAP = /^(?:[ \t\r\n]|#[^\r\n]*(?![^\r\n]))+$/;

/** The index of the last number that is not above the one sought, or -1. */
function lastUpTo(sorted: readonly number[], sought: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! <= sought) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * A manifest in which each gap between two tokens is one space or one line break. Two texts with the same skeleton
 * have the same tree, and an offset in the skeleton is an anchor: it names the same place in both.
 */
export class Skeleton {
  readonly text: string;
  /** For each stretch that is copied as it is: where it starts and ends in the source, and starts in the skeleton. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #anchors: number[] = [];

  /** A gap that holds `kept` stays as it is. */
  constructor(source: string, dialect: Dialect, kept?: string) {
    let text = '';
    let start = 0;
    const copyUpTo = (end: number): void => {
      this.#starts.push(start);
      this.#ends.push(end);
      this.#anchors.push(text.length);
      text += source.slice(start, end);
    };
    const isDropped = (gap: string): boolean => PLAIN_GAP.test(gap) && !(kept && gap.includes(kept));
    let last = 0;
    for (const token of tokensOf(source, dialect)) {
      const gap = source.slice(last, token.start);
      if ((last === 0 || (gap !== ' ' && gap !== '\n')) && isDropped(gap)) {
        if (last > 0) {
          copyUpTo(last);
          text += gap.includes('\n') ? '\n' : ' ';
        }
        start = token.start;
      }
      last = Math.max(last, token.end);
    }
    copyUpTo(isDropped(source.slice(last)) ? last : source.length);
    this.text = text;
  }

  /** Undefined for an offset inside a gap. */
  anchorOf(offset: number): number | undefined {
    const index = lastUpTo(this.#starts, offset);
    return index >= 0 && offset <= this.#ends[index]!
      ? this.#anchors[index]! + offset - this.#starts[index]!
      : undefined;
  }

  offsetOf(anchor: number): number {
    const index = lastUpTo(this.#anchors, anchor);
    return this.#starts[index]! + anchor - this.#anchors[index]!;
  }
}

/** Templates and manifests with errors have none, so every edit of theirs counts. */
export const hasSkeleton = (file: TextFile | SourceFile): file is SourceFile =>
  'tree' in file && !('data' in file) && file.dialect !== 'epp' && !file.recovered && file.errors.length === 0;

export const skeletonOf = perObject(({ text, dialect }: SourceFile) => new Skeleton(text, dialect));

/** The code in the range, the same whatever its comments and spacing. */
export function bareCode(file: TextFile | SourceFile, { start, end }: Range): string {
  const skeleton = hasSkeleton(file) ? skeletonOf(file) : undefined;
  const [from, to] = [skeleton?.anchorOf(start), skeleton?.anchorOf(end)];
  return from === undefined || to === undefined ? file.text.slice(start, end) : skeleton!.text.slice(from, to);
}

/** For a message. Most code has no comment in it, and is given as it is written. */
export function withoutComments(file: TextFile | SourceFile, range: Range): string {
  const written = file.text.slice(range.start, range.end);
  return written.includes('#') ? bareCode(file, range) : written;
}

/** Code comes with its tree, so that the caller rests on its skeleton and not on its whole text. */
export const fileAt = (project: Project, { path }: Pick<Location, 'path'>): TextFile | SourceFile | undefined =>
  /\.e?pp$/.test(path) ? project.source(path) : project.text(path);
