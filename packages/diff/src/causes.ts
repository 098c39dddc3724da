// The part of the change that a difference comes from: the nearest edited line among what the resource rests on.
import type { Source } from '@pplint/catalog/snapshots';
import type { Location, Project } from '@pplint/project';
import type { Place } from './model.ts';
import type { Sides } from './side.ts';
import { type Hunk, hunksOf } from './texts.ts';

const HAS_COMMENTS = /\.(?:pp|e?ya?ml)$|\/Puppetfile$/;

export const placeAt = (project: Project, { path, start }: Pick<Location, 'path' | 'start'>): Place => ({
  path,
  line: project.text(path)?.lines.lineAt(start) ?? 1,
});

export class Causes {
  readonly #projects: Sides<Project>;
  readonly #changed: ReadonlySet<string>;
  readonly #hunks = new Map<string, readonly Hunk[]>();

  constructor(projects: Sides<Project>, changed: ReadonlySet<string>) {
    this.#projects = projects;
    this.#changed = changed;
  }

  /** Each side gives its sources in ranks. The line is that of the head, unless the file is gone. */
  find(sources: Sides<Iterable<readonly Source[]> | undefined>): Place | undefined {
    const [inHead, inBase] = [sources.head ?? [], sources.base ?? []].map((ranks) => ranks[Symbol.iterator]());
    for (;;) {
      const [head, base] = [inHead!.next(), inBase!.next()];
      if (head.done && base.done) return undefined;
      const place = this.#among(head.value ?? [], 'head') ?? this.#among(base.value ?? [], 'base');
      if (place) return place;
    }
  }

  #among(sources: readonly Source[], side: keyof Sides): Place | undefined {
    for (const source of sources) {
      const { path } = source;
      if (!this.#changed.has(path)) continue;
      const lines = this.#projects[side].text(path)?.lines;
      if (!lines) return { path, line: 1 };
      const [first, last] = 'start' in source ? [lines.lineAt(source.start), lines.lineAt(source.end)] : [0, Infinity];
      for (const hunk of this.#hunksOf(path)) {
        const [start, end] = side === 'head' ? [hunk.newStart, hunk.newEnd] : [hunk.oldStart, hunk.oldEnd];
        if (start === end || start >= last || end < first) continue;
        const isAsFound = side === 'head' || !this.#projects.head.text(path);
        return { path, line: isAsFound ? Math.max(start + 1, first) : hunk.newStart + 1 };
      }
    }
    return undefined;
  }

  hasEdits(path: string): boolean {
    return this.#hunksOf(path).length > 0;
  }

  /** The file's edits, except those that touch only comments and spacing. */
  #hunksOf(path: string): readonly Hunk[] {
    if (!this.#hunks.has(path)) {
      const [before, after] = [this.#projects.base, this.#projects.head].map((it) => it.text(path)?.text ?? '');
      const [old, fresh] = [before!.split('\n'), after!.split('\n')];
      const codeIn = (lines: readonly string[]): string => lines.join('\n').replaceAll(/^\s*#.*|\s/gm, '');
      const isOfCode = (it: Hunk): boolean =>
        codeIn(old.slice(it.oldStart, it.oldEnd)) !== codeIn(fresh.slice(it.newStart, it.newEnd));
      const all = hunksOf(before!, after!);
      this.#hunks.set(path, HAS_COMMENTS.test(path) ? all.filter(isOfCode) : all);
    }
    return this.#hunks.get(path)!;
  }
}
