// Compares two revisions of a site, one node or role at a time, so that any thread can do any of them.
import { Secrets } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import type { EntryPoint } from '@pplint/catalog';
import type { Snapshot } from '@pplint/catalog/snapshots';
import type { HostName } from '@pplint/project';
import { describeAttribute } from './attributes.ts';
import { Causes, placeAt } from './causes.ts';
import type { Draft } from './draft.ts';
import { ChangedHosts } from './hosts.ts';
import type { AttributeChange, Event, Place, ResourceChange } from './model.ts';
import { containmentDrafts, relationDrafts } from './order.ts';
import { type Pair, pairsOf } from './pairs.ts';
import { resourceDrafts } from './resources.ts';
import { alwaysFails, onBoth, type Profile, type Sides } from './side.ts';
import { differingStops, unseenDrafts } from './unseen.ts';

export interface ComparisonOptions {
  /** The files that differ, new and deleted ones too. */
  readonly changed: readonly string[];
  /** Classes and defines are shown too, with their parameters. */
  readonly showsContainers?: boolean | undefined;
  readonly isIgnored?: ((reference: string) => boolean) | undefined;
}

/** What a change does to one pair. */
export interface Outcome extends Profile {
  readonly changes: readonly ResourceChange[];
  readonly events: readonly Event[];
  /** The node's own, the longest first. */
  readonly ownNames: readonly string[];
  /** The modules that are installed for one side only. */
  readonly lopsided: readonly string[];
  /** The changed files that it is the first in its thread to use. */
  readonly used: readonly string[];
}

const NOTHING = { changes: [], events: [], ownNames: [], lopsided: [], used: [] } as const;
const UNEXAMINED: Profile = { roles: undefined, absent: [], hasUnseenClasses: false, alwaysFails: false };

const isOneEntryPoint = (pair: Pair): pair is Pair & Sides<EntryPoint> =>
  pair.head !== undefined && pair.base?.id === pair.head.id && pair.hostname === undefined;

/** Those of one resource that happen together are one change, which is as sure as its surest part. */
function joined(drafts: readonly Draft[]): Draft[] {
  const keyOf = ({ action, reference, condition }: Draft): string => `${action} ${reference}\0${condition}`;
  return Array.from(groupBy(drafts, keyOf).values(), (same) => ({
    ...same[0]!,
    doubt: same.every(({ doubt }) => doubt) || same[0]!.action !== 'change' ? same[0]!.doubt : undefined,
    attributes: same.flatMap(({ attributes }) => attributes),
    sends: same.find(({ sends }) => sends)?.sends,
  }));
}

export class Comparison {
  readonly sides: Sides;
  readonly changed: ReadonlySet<string>;
  readonly #options: ComparisonOptions;
  readonly #causes: Causes;
  readonly #hosts: ChangedHosts;

  constructor(sides: Sides, options: ComparisonOptions) {
    this.sides = sides;
    this.#options = options;
    this.changed = new Set(options.changed);
    this.#hosts = new ChangedHosts(sides, options.changed);
    this.#causes = new Causes(
      onBoth(sides, ({ project }) => project),
      this.changed,
    );
  }

  /** Every node and role of either side. */
  pairs(): Pair[] {
    return [...pairsOf(this.sides), ...this.#hosts.pairs()];
  }

  /** Only the data of some hosts has changed, and only those are evaluated, so nothing stored is of use. */
  get isOfHosts(): boolean {
    return this.#hosts.areAll;
  }

  /** The hosts whose data has changed, if no other file has that a check reads. */
  get onlyHosts(): readonly HostName[] | undefined {
    const isOtherInput = (path: string): boolean =>
      [this.sides.base, this.sides.head].some(({ project }) => (project.fileKind(path) ?? 'hieraData') !== 'hieraData');
    return this.isOfHosts && ![...this.changed].some(isOtherInput) ? this.#hosts.all : undefined;
  }

  /** Whether no snapshot of it is stored that holds for either side, though one might hold for both. */
  isUnheardOf(pair: Pair): boolean {
    return isOneEntryPoint(pair) && !this.sides.head.hasStored(pair.head) && !this.sides.base.hasStored(pair.head);
  }

  /** Without evaluating, if it is plain that nothing changes. */
  recall(pair: Pair): Outcome | undefined {
    const { base, head } = this.sides;
    if (!isOneEntryPoint(pair)) return undefined;
    if (this.isOfHosts) return this.#hosts.includes(pair) ? undefined : { ...NOTHING, ...UNEXAMINED };
    const isSame = head.hasStored(pair.head) && base.hasStored(pair.head);
    return isSame ? { ...NOTHING, ...head.storedProfile(pair.head) } : undefined;
  }

  /**
   * Takes the head's snapshot, so that what it depends on is stored and can be held against the base. If it has run edited
   * code, that would only say to take it again, so it is compared at once.
   */
  learn(pair: Pair): Outcome | undefined {
    const hasOptions = this.#hosts.optionsFor(this.sides.head, pair.head!, pair.hostname) !== undefined;
    const head = this.sides.head.take(pair.head!);
    const isDue = !hasOptions && head.manifests.some((path) => this.changed.has(path) && this.#causes.hasEdits(path));
    return isDue ? this.#outcomeOf(pair, this.#take(pair, 'base'), head) : undefined;
  }

  compare(pair: Pair): Outcome {
    return this.#outcomeOf(pair, this.#take(pair, 'base'), this.#take(pair, 'head'));
  }

  #take(pair: Pair, name: keyof Sides): Snapshot | undefined {
    const [side, entryPoint] = [this.sides[name], pair[name]];
    return entryPoint && side.take(entryPoint, this.#hosts.optionsFor(side, entryPoint, pair.hostname));
  }

  #outcomeOf(pair: Pair, base: Snapshot | undefined, head: Snapshot | undefined): Outcome {
    const { sides } = this;
    const used = [...sides.base.takeRead(), ...sides.head.takeRead()].filter((path) => this.changed.has(path));
    const outcome = { ...NOTHING, ...(head ? sides.head.profileOf(head) : sides.base.profileOf(base!)), used };
    if (!base || !head) {
      const place = { path: (head ?? base)!.entryPoint.path, line: 1 };
      return {
        ...outcome,
        events: [{ status: head ? 'new' : 'gone', certain: true, condition: null, message: null, ...place }],
      };
    }

    const snapshots = { base, head };
    const lopsided = [
      ...[...base.absentModules.keys()].filter((name) => sides.head.project.module(name)),
      ...[...head.absentModules.keys()].filter((name) => sides.base.project.module(name)),
    ];
    const events = this.#failures(snapshots);
    // Puppet would give it no catalog at all.
    const fails = alwaysFails(base) || alwaysFails(head) || events.some(({ condition }) => condition === null);
    const drafts = fails ? [] : this.#drafts(snapshots, lopsided);
    if (drafts.length + events.length === 0) return outcome;

    // What is a secret on either side is hidden on both.
    const secrets = new Secrets(sides.head.analysis, [head.redactor(), base.redactor()]);
    const hide = (text: string | null): string | null => text && secrets.hide(text);
    return {
      ...outcome,
      changes: drafts.map((draft) => this.#finish(draft, head, secrets)),
      events: events.map((it) => ({ ...it, condition: hide(it.condition), message: hide(it.message) })),
      ownNames: pair.hostname === undefined ? head.names : [pair.hostname],
      lopsided,
    };
  }

  #failures(snapshots: Sides<Snapshot>): Event[] {
    const stops = differingStops(snapshots);
    return (['head', 'base'] as const).flatMap((side) =>
      stops[side].map(({ message, when, kind, at }) => ({
        status: side === 'head' ? 'failing' : 'repaired',
        certain: when.text === undefined && kind !== 'doubted',
        condition: when.text ?? null,
        message: kind === 'doubted' ? `${message} (unless data that is not here averts it)` : message,
        ...placeAt(this.sides[side].project, at),
      })),
    );
  }

  #drafts(snapshots: Sides<Snapshot>, lopsided: readonly string[]): Draft[] {
    const { showsContainers = false, isIgnored } = this.#options;
    const scope = { showsContainers, lopsided: new Set(lopsided) };
    const all = [
      ...resourceDrafts(snapshots, scope),
      ...relationDrafts(snapshots, scope),
      ...containmentDrafts(snapshots),
      ...unseenDrafts(snapshots),
      ...lopsided.flatMap((name) => this.#lopsidedDraft(snapshots, name)),
    ];
    return joined(all).filter(({ reference }) => !isIgnored?.(reference));
  }

  #lopsidedDraft({ base, head }: Sides<Snapshot>, name: string): Draft[] {
    const side = head.absentModules.has(name) ? 'head' : 'base';
    const { reference, at } = { base, head }[side].absentModules.get(name)!;
    const doubt = `the module ${name} is not installed as the ${side} pins it`;
    const sources = { base: undefined, head: undefined };
    return [{ action: 'change', reference, doubt, attributes: [], modules: [name], sources: () => sources, at }];
  }

  #finish(draft: Draft, head: Snapshot, secrets: Secrets): ResourceChange {
    const { action, reference, condition, doubt, sends } = draft;
    const attributes = draft.attributes.map((it): AttributeChange => {
      if ('mismatch' in it) return describeAttribute(it, this.sides, secrets);
      const [before, after] = [it.before, it.after].map((side) => side && { text: secrets.hide(side.text) });
      return { name: it.name, before: before!, after: after! };
    });
    const [first] = attributes;
    const hint = first?.diff?.filter((line) => line.startsWith('+')).join('\n') ?? first?.after?.text ?? '';
    return {
      action,
      reference: secrets.hide(reference),
      certain: condition === undefined && doubt === undefined,
      condition: condition === undefined ? null : secrets.hide(condition),
      doubt: doubt === undefined ? null : secrets.hide(doubt),
      attributes,
      refreshes: sends === undefined ? [] : head.refreshedBy(sends).map(secrets.hide),
      ...this.#causeOf(draft, first?.diff ? `${hint}\n` : hint),
    };
  }

  /** Failing an edited line that it rests on, the pin of a module that led to it, and failing that its own place. */
  #causeOf({ sources, modules = [], action, at }: Draft, hint: string): Place {
    const pins = onBoth(this.sides, ({ project }) => {
      const declared = modules.flatMap((name) => project.moduleStatuses().get(name)?.declaration ?? []);
      return [declared.map((it) => it.ref ?? it.version ?? it)];
    });
    const { project } = this.sides[action === 'remove' ? 'base' : 'head'];
    return this.#causes.find(pins) ?? this.#causes.find(sources(hint)) ?? placeAt(project, at);
  }
}
