import type { Edit, Fix, Range, TextFile } from '@pplint/linter/api';

export function replace({ start, end }: Range, text: string): Edit {
  return { start, end, text };
}

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function safeFix(title: string, ...edits: Edit[]): Fix {
  return { title, safety: 'safe', edits };
}

export function unsafeFix(title: string, ...edits: Edit[]): Fix {
  return { title, safety: 'unsafe', edits };
}

export function sourceOf(file: TextFile, { start, end }: Range): string {
  return file.text.slice(start, end);
}

/** What stands on the line before the offset. */
export function lineBefore({ text }: TextFile, offset: number): string {
  return offset === 0 ? '' : text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

/** What stands on the line from the offset, without the line break. */
export function lineAfter({ lines, text }: TextFile, offset: number): string {
  return text.slice(offset, lines.rangeOf(lines.lineAt(offset)).end);
}

export function indentAt(file: TextFile, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(file, offset))![0];
}

export function isBlank(text: string): boolean {
  return text.trim() === '';
}

/** The index of the first of the sorted ranges that starts at the offset or later. */
export function indexFrom(ranges: readonly Range[], offset: number): number {
  let low = 0;
  let high = ranges.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ranges[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of the sorted tokens or comments that start in the range. */
export function within<Item extends Range>(items: readonly Item[], { start, end }: Range): readonly Item[] {
  return items.slice(indexFrom(items, start), indexFrom(items, end));
}
