import { Lines } from '@pplint/grammar';
import type { Finding } from '@pplint/linter';
import { cwd, shown } from '../files.ts';
import type { Report } from '../reporters/report.ts';

interface Spot {
  /** The first file unless given. */
  file?: string;
  /** The text to mark. */
  at: string;
  message?: string;
}

type Sketch = Spot & Partial<Omit<Finding, 'related'>> & { related?: Spot[] };

/** A report on files in the working directory. */
export function reportOn(texts: Record<string, string>, sketches: Sketch[], rest: Partial<Report> = {}): Report {
  const files = Object.entries(texts).map(([name, text]) => ({ path: `${cwd}/${name}`, text, lines: new Lines(text) }));
  const spanOf = ({ file, at, message = 'it is wrong' }: Spot) => {
    const { path, text, lines } = files.find(({ path }) => file === undefined || shown(path) === file)!;
    const [start, end] = [text.indexOf(at), text.indexOf(at) + at.length];
    const last = lines.positionAt(end);
    return { path, start, end, ...lines.positionAt(start), endLine: last.line, endColumn: last.column, message };
  };
  return {
    files: files.map(({ path }) => path),
    findings: sketches.map((sketch) => ({
      rule: 'some_rule',
      severity: 'error',
      category: 'style',
      ...sketch,
      ...spanOf(sketch),
      related: sketch.related?.map(spanOf) ?? [],
    })),
    fixed: [],
    failures: [],
    remarks: [],
    nameOf: shown,
    repository: cwd,
    linesOf: (path) => files.find((file) => file.path === path)?.lines,
    fileAt: (path) => files.find((file) => file.path === path),
    ruleNamed: () => undefined,
    ...rest,
  };
}
