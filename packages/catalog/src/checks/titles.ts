import { literalText, Spellings } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { type Expression, forEachChild, type Node } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import { fitsParts, withoutEndSlash } from '../world/table.ts';

type Parts = readonly unknown[];

/** The texts in some code that could become titles. */
interface Texts {
  readonly literals: Set<string>;
  /** Those of them that stand elsewhere than as the title of a resource of a plain type. */
  readonly values: Set<string>;
  /** Interpolated strings, each with the resource type if it stands as a title. */
  readonly patterns: { readonly type: string | undefined; readonly parts: Parts }[];
  /** The literal titles of declarations and references, by type. */
  readonly titles: Map<string, string[]>;
}

/** A pattern with less fixed text than this fits too much to be taken for any one title. */
export const TELLING_LENGTH = 4;

const fixedLength = (parts: Parts): number =>
  parts.reduce<number>((sum, part) => sum + (typeof part === 'string' ? part.length : 0), 0);

/** `"/etc/${name}"` fits too many titles to count, unless what it leaves open is short, or is itself written somewhere. */
export function mayBuild(parts: Parts, title: string, literals?: Pick<ReadonlySet<string>, 'has'>): boolean {
  const length = fitsParts(parts, title) ? fixedLength(parts) : 0;
  if (length < TELLING_LENGTH) return false;
  if (typeof parts.at(-1) === 'string' || length >= 0.75 * title.length) return true;
  const last = parts.findLast((part) => typeof part === 'string') as string;
  return literals?.has(title.slice(title.lastIndexOf(last) + last.length)) === true;
}

const LONGEST_ENDING = 4;

/** The title without each ending that is short, and no longer than the rest. */
function stemsOf(title: string): string[] {
  const count = Math.min(LONGEST_ENDING, title.length >> 1);
  return Array.from({ length: count }, (_, index) => title.slice(0, -1 - index));
}

/** Makes a function that gives the title which differs from another by a slip, or by a short ending. */
export function nearMisses(titles: readonly string[]): (title: string) => string | undefined {
  const spellings = new Spellings(titles);
  const whole = new Set(titles);
  const byStem = new Map(titles.toReversed().flatMap((title) => stemsOf(title).map((stem) => [stem, title])));
  return (title) => spellings.nearest(title) ?? byStem.get(title) ?? stemsOf(title).find((stem) => whole.has(stem));
}

/**
 * Stricter than a near miss, since `httpd` and `http`, `php7` and `php8`, or `git` and `git-lfs` are names in their own
 * right: one wrong, lost, added or swapped letter within the title, or a short ending that the other lacks.
 */
export function isSlip(title: string, other: string): boolean {
  if (title.startsWith(other)) return /^[-_.][a-z]{1,3}$/.test(title.slice(other.length));
  if (other.startsWith(title)) return /^\.[a-z]{1,4}$/.test(other.slice(title.length));
  if (Math.abs(title.length - other.length) > 1) return false;
  let [start, end] = [0, 0];
  while (title[start] === other[start]) start++;
  while (start + end < Math.min(title.length, other.length) && title.at(-1 - end) === other.at(-1 - end)) end++;
  const [written, wanted] = [title, other].map((text) => text.slice(start, text.length - end)) as [string, string];
  if (/\d/.test(written + wanted)) return false;
  if (written.length === 2) return written === wanted[1]! + wanted[0]! && wanted.length === 2;
  return written.length < 2 && wanted.length < 2 && start > 0 && end > 0 && other.length > TELLING_LENGTH;
}

/** The text of a file that has a slip of the title holds one of these, since a slip leaves one half as it is. */
export function cluesToSlip(title: string): string[] {
  const half = title.length >> 1;
  const start = title.slice(0, Math.max(Math.min(half - 1, title.length - LONGEST_ENDING), 0));
  return mayBeEscaped(title) ? [''] : [start, title.slice(half)];
}

export const mayBeEscaped = (text: string): boolean => /[\\'"$\n\t]/.test(text);

export const textsOf = perObject((file: SourceFile): Texts => {
  const texts: Texts = { literals: new Set(), values: new Set(), patterns: [], titles: new Map() };
  const { literals, values, patterns, titles } = texts;
  const addTitle = (typeName: string, node: Expression): void => {
    const title = literalText(node);
    if (title !== undefined && !titles.get(typeName)?.push(title)) titles.set(typeName, [title]);
  };
  let type: string | undefined;
  const visit = (node: Node): void => {
    if (node.type === 'Variable' || node.type === 'TypeName') return;
    if (node.type === 'String' || node.type === 'Name') {
      const text = withoutEndSlash(node.value);
      literals.add(text);
      if (!type) values.add(text);
    } else if (node.type === 'InterpolatedString') {
      const parts = node.parts.map((part) => part.type === 'Text' && part.value);
      if (fixedLength(parts) >= TELLING_LENGTH) patterns.push({ type, parts });
    } else if (node.type === 'Resource') {
      for (const { title, attributes } of node.bodies) {
        const name = node.resourceType.type === 'Name' ? normalName(node.resourceType.value) : '';
        type = name.includes('::') ? undefined : name;
        addTitle(name, title);
        visit(title);
        type = undefined;
        for (const { value } of attributes) visit(value);
      }
    } else if (node.type !== 'Access' || node.target.type !== 'TypeName' || node.target.value === 'Enum') {
      forEachChild(node, visit);
    } else {
      for (const key of node.keys) addTitle(normalName(node.target.value), key);
    }
  };
  visit(file.tree);
  return texts;
});

/** Whether one of the file's interpolated strings could build the title. */
export function builds(
  { patterns }: Texts,
  type: string,
  title: string,
  literals: Pick<ReadonlySet<string>, 'has'>,
): boolean {
  return patterns.some((pattern) => (pattern.type ?? type) === type && mayBuild(pattern.parts, title, literals));
}

/** Whether the file by itself has the title, or could build it. */
export const mentions = (texts: Texts, type: string, title: string): boolean =>
  texts.literals.has(title) || builds(texts, type, title, texts.literals);

/** Finds, among the manifests that it has been given, one that mentions a title. */
export class TitleIndex {
  /** How often it has failed its user. */
  misses = 0;
  readonly #files = new Set<SourceFile>();
  readonly #inOrder: SourceFile[] = [];
  readonly #byLiteral = new Map<string, SourceFile>();
  /** The files with a pattern, by its first few characters. Those that begin with a variable are under the empty text. */
  readonly #byStart = new Map<string, Set<SourceFile>>();
  readonly #answers = new Map<string, SourceFile | number>();

  add(file: SourceFile | undefined): void {
    if (!file || this.#files.has(file)) return;
    this.#files.add(file);
    this.#inOrder.push(file);
    const { literals, patterns } = textsOf(file);
    for (const literal of literals) this.#byLiteral.set(literal, file);
    for (const { parts } of patterns) {
      const start =
        typeof parts[0] === 'string' && parts[0].length >= TELLING_LENGTH ? parts[0].slice(0, TELLING_LENGTH) : '';
      this.#byStart.set(start, (this.#byStart.get(start) ?? new Set()).add(file));
    }
  }

  find(type: string, title: string): SourceFile | undefined {
    const key = `${type} ${title}`;
    // A number is how many files there were when none had it.
    let answer = this.#answers.get(key);
    if (typeof answer !== 'object' && answer !== this.#inOrder.length) {
      const candidates =
        answer === undefined
          ? [title.slice(0, TELLING_LENGTH), ''].flatMap((start) => [...(this.#byStart.get(start) ?? [])])
          : this.#inOrder.slice(answer);
      const file = this.#byLiteral.get(title) ?? candidates.find((each) => mentions(textsOf(each), type, title));
      this.#answers.set(key, (answer = file ?? this.#inOrder.length));
    }
    return typeof answer === 'object' ? answer : undefined;
  }
}

/** What a Hiera file could supply as titles. */
export function wordsOf(data: string): string[] {
  return Array.from(data.matchAll(/[^\s'",[\]{}]+/g), ([word]) => withoutEndSlash(word.replace(/:$/, '')));
}
