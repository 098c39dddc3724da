// The resources that two snapshots of a node have otherwise.
import { groupBy } from '@pplint/base/collections';
import type { Case, Held, Snapshot, When } from '@pplint/catalog/snapshots';
import type { AttributeJob } from './attributes.ts';
import type { Draft } from './draft.ts';
import { isWithheld } from './secrets.ts';
import { onBoth, type Sides } from './side.ts';
import { type Mismatch, mismatchesOf, mustDiffer } from './values.ts';

/** What a class or define hands down to all that it contains. */
const INHERITED = new Set(['noop', 'schedule', 'stage', 'loglevel', 'audit', 'tag']);
/** A change to these alone makes the agent do nothing. */
const SILENT = new Set([...INHERITED, 'alias', 'show_diff', 'backup']);
const HIDING_GAPS = ['absent', 'syntax', 'name', 'function', 'budget'] as const;

const OTHER_TITLE = 'a title is not known, so it may be the same resource as before';
const MAY_BE_SOURCE = 'its source is not known, and may be this file';
const RESTS_ON_UNKNOWN = 'it rests on something that is not known, and that has changed';

export interface Scope {
  /** Classes and defines are shown too, with their parameters. */
  readonly showsContainers: boolean;
  /** The modules that only one side can see into. */
  readonly lopsided: ReadonlySet<string>;
}

/** A served file that may not be the source, or that takes the place of one that is not seen. */
function isGuess({ name, settings: { base, head } }: AttributeJob): boolean {
  const { isGuess: isOneOfSeveral = false, served } = (head ?? base)!;
  return isOneOfSeveral || (served !== undefined && name === 'content' && !(base && head));
}

const valuesIn = (cases: readonly Case[]): string => String(cases.map(({ shown }) => shown?.print).sort());

/** Why a resource that only the other side has may be in this one too. */
function blindnessOf(own: Snapshot, other: Snapshot): string | undefined {
  const isNew = (kind: (typeof HIDING_GAPS)[number]): boolean =>
    [...(own.gaps.get(kind) ?? [])].some((subject) => !other.gaps.get(kind)?.has(subject));
  const stops = ({ stops: all }: Snapshot): number => all.filter(({ kind }) => kind === 'doubted').length;
  return HIDING_GAPS.some(isNew) || stops(own) > stops(other) ? 'code that is not seen may declare it' : undefined;
}

/** Makes a function that gives those of the resources which another may be, going by what is known of their titles. */
function mayBeAmong(all: readonly Held[]): (held: Held) => Held[] {
  const byType = groupBy(
    all.map((held) => ({ held, title: held.title })),
    ({ held }) => held.type,
  );
  const vague = groupBy(
    [...byType.values()].flat().filter(({ title }) => !title.isKnown),
    ({ held }) => held.type,
  );
  return ({ type, title }) =>
    ((title.isKnown ? vague : byType).get(type) ?? []).flatMap((it) => (mustDiffer(it.title, title) ? [] : it.held));
}

class ResourceComparison {
  readonly #snapshots: Sides<Snapshot>;
  readonly #scope: Scope;
  readonly #blindness: Sides<string | undefined>;

  constructor(snapshots: Sides<Snapshot>, scope: Scope) {
    const { base, head } = snapshots;
    this.#snapshots = snapshots;
    this.#scope = scope;
    this.#blindness = { base: blindnessOf(base, head), head: blindnessOf(head, base) };
  }

  drafts(): Draft[] {
    const { base, head } = onBoth(this.#snapshots, ({ resources }) => resources);
    const drafts: Draft[] = [];
    const come: [key: string, held: Held][] = [];
    for (const [key, after] of head) {
      const before = base.get(key);
      if (!before) come.push([key, after]);
      else if (before.print !== after.print || (this.#scope.showsContainers && after.kind === 'container'))
        drafts.push(...this.#changes({ base: before, head: after }, key));
    }
    const gone = [...base].flatMap(([key, held]) => (head.has(key) ? [] : held));
    const mayBeOld = mayBeAmong(gone);
    const renamed = new Set<Held>();
    for (const [key, after] of come) {
      const candidates = mayBeOld(after).filter((it) => !renamed.has(it) && !it.title.isKnown && !after.title.isKnown);
      const before = candidates.find(({ reference }) => reference === after.reference) ?? candidates[0];
      if (before) renamed.add(before);
      drafts.push(
        ...(before
          ? this.#changes({ base: before, head: after }, key)
          : this.#comesOrGoes('add', after, mayBeOld, key)),
      );
    }
    const mayBeNew = mayBeAmong(come.map(([, held]) => held));
    return [...drafts, ...gone.flatMap((it) => (renamed.has(it) ? [] : this.#comesOrGoes('remove', it, mayBeNew)))];
  }

  #isHidden(held: Held): boolean {
    return held.kind === 'container' && !this.#scope.showsContainers;
  }

  #jobs(held: Sides<Held | undefined>, isHidden: boolean, toMismatches = mismatchesOf): AttributeJob[] {
    const { base, head } = onBoth(held, (it) => it?.settings());
    const names = [...new Set([...(head?.keys() ?? []), ...(base?.keys() ?? [])])];
    const isSeenInPart = held.base && held.head && held.base.kind !== held.head.kind;
    return names.flatMap((name) => {
      const settings = { base: base?.get(name), head: head?.get(name) };
      // Only the side that has the code knows the defaults.
      if (isHidden ? !INHERITED.has(name) : isSeenInPart && !(settings.base && settings.head)) return [];
      return toMismatches(settings.base?.cases, settings.head?.cases).map((mismatch) => ({
        name,
        mismatch,
        settings,
        isWithheld: [held.base, held.head].some((it) => it && isWithheld(it, name)),
      }));
    });
  }

  #comesOrGoes(action: 'add' | 'remove', held: Held, twinsOf: (held: Held) => Held[], key?: string): Draft[] {
    const modules = held.modules();
    if (held.kind === 'module' || modules.some((name) => this.#scope.lopsided.has(name))) return [];
    const sides = action === 'add' ? { base: undefined, head: held } : { base: held, head: undefined };
    const whole = (before: readonly Case[] = [], after: readonly Case[] = []): Mismatch[] => [
      { condition: undefined, isSure: true, before, after },
    ];
    const isHidden = this.#isHidden(held);
    // All that a folder serves would bury the rest.
    const attributes = this.#jobs(sides, isHidden, whole).filter(({ name }) => !name.startsWith('content of '));
    if (isHidden && attributes.every(({ name }) => name === 'tag')) return [];
    const doubt = twinsOf(held).length > 0 ? OTHER_TITLE : this.#blindness[action === 'add' ? 'base' : 'head'];
    // The side that lacks it may have had what kept it away, such as a key that is now deleted.
    const { resources: others } = this.#snapshots[action === 'add' ? 'base' : 'head'];
    const around = (): Held | undefined => held.containers().flatMap((outer) => others.get(outer) ?? [])[0];
    const sources = (): ReturnType<Draft['sources']> => onBoth(sides, (it) => (it ?? around())?.sources());
    const { reference, at, when } = held;
    return [{ action, reference, condition: when.text, doubt, attributes, sends: key, modules, sources, at }];
  }

  #changes(held: Sides<Held>, key: string): Draft[] {
    const { base, head } = held;
    const isHidden = this.#isHidden(base) && this.#isHidden(head);
    const [before, after] = [base.when, head.when];
    // The cases of an attribute lie within the resource's own condition, and so change with it.
    const jobs = this.#jobs(held, isHidden).filter(
      ({ mismatch }) => before.print === after.print || valuesIn(mismatch.before) !== valuesIn(mismatch.after),
    );
    const draft = (rest: Verdict, name?: string): Draft => ({
      reference: head.reference,
      modules: head.modules(),
      at: head.at,
      sources: (hint) => onBoth(held, (it) => it.sources(name, hint)),
      ...rest,
    });

    const drafts = Array.from(
      groupBy(jobs, ({ mismatch }) => mismatch.condition),
      ([condition = after.text, attributes]) => {
        const sends = attributes.some(({ name }) => !SILENT.has(name)) ? key : undefined;
        return draft(
          { action: 'change', condition, doubt: doubtOf(head, attributes), attributes, sends },
          attributes[0]!.name,
        );
      },
    );
    const own = isHidden ? undefined : (retitled(held) ?? moved(before, after, key));
    return own ? [draft(own), ...drafts] : drafts;
  }
}

type Verdict = Pick<Draft, 'action' | 'condition' | 'doubt' | 'attributes' | 'sends'>;

function doubtOf({ kind, title }: Held, jobs: readonly AttributeJob[]): string | undefined {
  if (kind === 'module') return `the module ${title.value as string} is not installed`;
  if (jobs.some((job) => job.mismatch.isSure && !isGuess(job))) return undefined;
  return jobs.every(isGuess) ? MAY_BE_SOURCE : RESTS_ON_UNKNOWN;
}

function retitled({ base, head }: Sides<Held>): Verdict | undefined {
  const [before, after] = [base.title, head.title];
  if (after.isKnown || before.print === after.print) return undefined;
  const attributes = [{ name: 'title', before: { text: before.text }, after: { text: after.text } }];
  return { action: 'change', condition: head.when.text, doubt: RESTS_ON_UNKNOWN, attributes };
}

/** How a resource changes when the condition under which it exists does. */
function moved(from: When, to: When, key: string): Verdict | undefined {
  if (from.print === to.print) return undefined;
  const [before, after] = [from.text, to.text];
  if (after === undefined)
    return before === undefined
      ? undefined
      : { action: 'add', condition: `not (${before})`, attributes: [], sends: key };
  if (before === undefined) return { action: 'remove', condition: `not (${after})`, attributes: [] };
  return {
    action: 'change',
    doubt: 'it is declared under another condition, so some nodes may gain or lose it',
    attributes: [{ name: 'declared when', before: { text: before }, after: { text: after } }],
  };
}

export const resourceDrafts = (snapshots: Sides<Snapshot>, scope: Scope): Draft[] =>
  new ResourceComparison(snapshots, scope).drafts();
