// Lets the outcome of a catalog outlive edits that only move the code that it points at.
import { perObject } from '@pplint/base/collections';
import type { MetBlindSpot } from '@pplint/catalog';
import {
  digestOf,
  fileAt,
  hasSkeleton,
  type Location,
  type Project,
  relativePath,
  type Results,
  skeletonOf,
  type SourceFile,
} from '@pplint/project';
import type { CatalogOutcome } from './check-catalog.ts';
import type { Span } from './finding.ts';
import { spanOf } from './to-finding.ts';

/** Where the offsets of an outcome lie in the skeleton of one manifest. */
interface Anchors {
  /** Of the text that the offsets are for. */
  readonly digest: string;
  readonly byOffset: Record<number, number>;
}

export interface AnchoredOutcome {
  readonly outcome: CatalogOutcome;
  /** By path. */
  readonly anchors: Record<string, Anchors>;
}

const digestOfFile = perObject(({ text }: SourceFile) => digestOf(text));

/** Such a place stands for the file as a whole. */
const isWholeFile = ({ end }: Location): boolean => end === 0;

/** Where a place cannot be anchored, the caller is made to rest on the very text of its file. */
export function anchored(project: Project, outcome: CatalogOutcome): AnchoredOutcome {
  const anchors: Record<string, Anchors> = {};
  const anchor = (at: Location): boolean => {
    const file = fileAt(project, at);
    if (!file || !hasSkeleton(file)) return false;
    const skeleton = skeletonOf(file);
    const { byOffset } = (anchors[at.path] ??= { digest: digestOfFile(file), byOffset: {} });
    return [at.start, at.end].every((offset) => (byOffset[offset] = skeleton.anchorOf(offset)!) !== undefined);
  };
  const { findings, coverage } = outcome;
  const places = [
    ...findings.flatMap((finding) => [finding, ...finding.related]),
    ...(coverage?.blindSpots.flatMap(({ at }) => at ?? []) ?? []),
  ];
  for (const at of places) if (!isWholeFile(at) && !anchor(at)) project.inputs.read(at.path);
  // The edits of a fix may hang on the spacing.
  for (const { fix, path } of findings) if (fix) project.inputs.read(path);
  return { outcome, anchors };
}

/** The outcome with the places that it has in the files as they are. */
export function relocated(project: Project, { outcome, anchors }: AnchoredOutcome, results: Results): CatalogOutcome {
  const digestNow = (path: string): string => results.get(`text ${path}`, () => digestOf(project.text(path)!.text));
  const edited = new Set(Object.keys(anchors).filter((path) => anchors[path]!.digest !== digestNow(path)));
  if (edited.size === 0) return outcome;

  const spanNow = (at: Location): Span | undefined => {
    if (!edited.has(at.path) || isWholeFile(at)) return undefined;
    const file = project.source(at.path)!;
    const offsetNow = (offset: number): number => skeletonOf(file).offsetOf(anchors[at.path]!.byOffset[offset]!);
    return spanOf({ start: offsetNow(at.start), end: offsetNow(at.end) }, file);
  };
  const move = <Place extends Span>(at: Place): Place => ({ ...at, ...spanNow(at) });
  const moveSpot = (spot: MetBlindSpot): MetBlindSpot => {
    const span = spot.at && spanNow(spot.at);
    if (!span) return spot;
    const { path, start, end, line } = span;
    // A blind spot in code is named by its line, and its message begins with that name.
    const prefix = `${relativePath(project.root, path)}:`;
    const subject = spot.subject.startsWith(prefix) ? prefix + line : spot.subject;
    const message = subject === spot.subject ? spot.message : subject + spot.message.slice(spot.subject.length);
    return { ...spot, subject, message, at: { path, start, end } };
  };
  const { findings, coverage } = outcome;
  return {
    ...outcome,
    findings: findings.map((finding) => ({ ...move(finding), related: finding.related.map(move) })),
    ...(coverage && { coverage: { ...coverage, blindSpots: coverage.blindSpots.map(moveSpot) } }),
  };
}
