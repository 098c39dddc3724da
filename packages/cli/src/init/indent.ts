const OPENS_BLOCK = /^( *)[^#\s].*[{([]\s*$/;

/** The step by which most blocks are indented. Undefined if there are none, or only tabs. */
export function prevailingIndent(texts: readonly string[]): number | undefined {
  const votes = new Map<number, number>();
  for (const lines of texts.map((text) => text.split('\n'))) {
    for (const [index, line] of lines.entries()) {
      const outer = OPENS_BLOCK.exec(line)?.[1];
      const inner = /^( +)\S/.exec(lines[index + 1] ?? '')?.[1];
      const step = outer === undefined || inner === undefined ? 0 : inner.length - outer.length;
      if (step >= 2 && step <= 8) votes.set(step, (votes.get(step) ?? 0) + 1);
    }
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}
