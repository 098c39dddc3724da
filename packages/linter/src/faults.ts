import { escapeRegex } from '@pplint/base/escaping';
import { counted } from '@pplint/base/wording';
import type { EntryPoint } from '@pplint/catalog';
import { faultKey, type Finding, isMoreSevere } from './finding.ts';

/** One fault, however many catalogs show it. */
export interface Fault {
  finding: Finding;
  /** The kind of entry point that `finding` speaks of. */
  shownFor: EntryPoint['kind'];
  readonly seenBy: Record<'node' | 'role', number>;
  sightings: Record<string, string[]>;
  /** Checking any of these shows it. */
  files: readonly string[];
}

/** What is said, whoever it is said of. The name is a word of its own, as a rule the last, and no part of a title. */
function withoutName(message: string, name: string): string {
  if (message.endsWith(` ${name}`)) return message.slice(0, -name.length);
  return message.replace(new RegExp(`(?<=^| )${escapeRegex(name)}(?= )`), '');
}

/** Folds the findings of many catalogs into one for each fault. */
export class Faults {
  readonly #faults = new Map<string, { readonly fault: Fault; readonly files: Set<string>; last?: EntryPoint }>();

  constructor(earlier: readonly Fault[] = []) {
    for (const fault of earlier) this.#faults.set(faultKey(fault.finding), { fault, files: new Set(fault.files) });
  }

  add(entryPoint: EntryPoint, { involves = [], ...finding }: Finding): void {
    const { kind, name, alike = [] } = entryPoint;
    const key = faultKey(finding);
    let entry = this.#faults.get(key);
    if (!entry) {
      entry = {
        fault: { finding, shownFor: kind, seenBy: { node: 0, role: 0 }, sightings: {}, files: [] },
        files: new Set(),
      };
      this.#faults.set(key, entry);
    }
    const { fault, files } = entry;
    if (isMoreSevere(finding, fault.finding)) Object.assign(fault, { finding, shownFor: kind, sightings: {} });
    if (kind === 'node' || kind === 'role') {
      if (entry.last !== entryPoint) fault.seenBy[kind] += 1 + alike.length;
      if (finding.severity === fault.finding.severity)
        (fault.sightings[withoutName(finding.message, name)] ??= []).push(
          ...[name, ...alike].map((each) => `${kind} ${each}`),
        );
    }
    entry.last = entryPoint;
    for (const path of [finding.path, ...finding.related.map((site) => site.path), ...involves]) files.add(path);
  }

  list(): Fault[] {
    return [...this.#faults.values()].map(({ fault, files }) => ({ ...fault, files: [...files] }));
  }
}

/** The faults that touch one of the files. One that lies in code that is not the user's is shown only if that is named. */
export function findingsTouching(
  faults: readonly Fault[],
  files: ReadonlySet<string>,
  isOwn: (path: string) => boolean,
): Finding[] {
  return faults.flatMap((fault) => {
    if (!fault.files.some((path) => files.has(path))) return [];
    const { finding } = fault;
    return files.has(finding.path) || isOwn(finding.path)
      ? { ...finding, message: finding.message + othersOf(fault), sightings: fault.sightings }
      : [];
  });
}

function othersOf({ shownFor, seenBy }: Fault): string {
  const counts = (['node', 'role'] as const).flatMap((kind) => {
    const count = seenBy[kind] - (kind === shownFor ? 1 : 0);
    return count === 0 ? [] : counted(count, kind === shownFor ? `other ${kind}` : kind);
  });
  return counts.length === 0 ? '' : ` (and ${counts.join(', ')})`;
}
