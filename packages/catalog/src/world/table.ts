import { type Condition, NEVER } from '../logic/condition.ts';
import type { Conditions } from '../logic/conditions.ts';
import { keyOf } from '../values/symbols.ts';
import { prefixOf, suffixOf } from '../values/types.ts';
import { Text, type Title, Unknown } from '../values/value.ts';
import type { Resource } from './container.ts';

/** A resource under one of its names. */
export interface Holder {
  readonly resource: Resource;
  readonly when: Condition;
  /** Two holders clash if they have the same. For a package it is the provider; undefined never clashes. */
  readonly space: string | undefined;
  /** By its title or an alias, and not merely by its namevar. */
  readonly isTitle: boolean;
}

const NO_HOLDERS: readonly Holder[] = [];

/** Everything that goes by one name. */
export class Slot {
  holders: readonly Holder[] = NO_HOLDERS;
  /** Under which one of them exists. */
  when: Condition = NEVER;
  /** Under which `defined()` was taken to have found it in code that was not seen. */
  elsewhere: Condition = NEVER;
  #hasTitle = false;
  #hasOtherName = false;

  add(holder: Holder, conditions: Conditions): void {
    // Most have one, and an array that is pushed to makes room for many.
    if (this.holders === NO_HOLDERS) this.holders = [holder];
    else (this.holders as Holder[]).push(holder);
    this.when = this.when === NEVER ? holder.when : conditions.or(this.when, holder.when);
    if (holder.isTitle) this.#hasTitle = true;
    else this.#hasOtherName = true;
  }

  /** What a reference means. A title wins over another resource's namevar. */
  get targets(): readonly Holder[] {
    return this.#hasTitle && this.#hasOtherName ? this.holders.filter(({ isTitle }) => isTitle) : this.holders;
  }
}

export class TypeTable {
  readonly resources: Resource[] = [];
  readonly slots = new Map<string, Slot>();
  /** Names that are not wholly known. Without a title, it could be any. */
  readonly vague: { readonly title: Title | undefined; readonly when: Condition }[] = [];

  slot(key: string): Slot {
    let slot = this.slots.get(key);
    if (!slot) this.slots.set(key, (slot = new Slot()));
    return slot;
  }
}

/** Puppet ignores the slashes at the end of a file's path. */
export function withoutEndSlash(key: string): string {
  if (key === '/' || !key.endsWith('/') || /^.+:\/$/.test(key)) return key;
  let end = key.length;
  while (end > 1 && key[end - 1] === '/') end--;
  return key.slice(0, end);
}

export const slotKeyOf = (type: string, title: Title): string =>
  type === 'file' ? withoutEndSlash(keyOf(title)) : keyOf(title);

export function fitsParts(parts: readonly unknown[], text: string): boolean {
  let at = 0;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    if (typeof part !== 'string') continue;
    const isLast = index === parts.length - 1;
    const found =
      index === 0 ? (text.startsWith(part) ? 0 : -1) : isLast ? text.length - part.length : text.indexOf(part, at);
    if (found < at || !text.startsWith(part, found)) return false;
    at = found + part.length;
  }
  return true;
}

function mayBeEqual(a: Title | undefined, b: Title): boolean {
  if (a === undefined || a instanceof Unknown || b instanceof Unknown) return true;
  if (typeof a === 'string') return typeof b === 'string' ? a === b : mayBeEqual(b, a);
  if (!(b instanceof Text))
    return fitsParts(a.parts, b) || fitsParts(a.parts, `${b}/`) || fitsParts(a.parts, withoutEndSlash(b));
  const [startA, startB] = [prefixOf(a), prefixOf(b)];
  const [endA, endB] = [withoutEndSlash(suffixOf(a)), withoutEndSlash(suffixOf(b))].map((end) =>
    end === '/' ? '' : end,
  );
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA!.endsWith(endB!) || endB!.endsWith(endA!));
}

/** The resources of one evaluation, by type and name. */
export class ResourceTable {
  readonly all: Resource[] = [];
  readonly types = new Map<string, TypeTable>();
  /** Those whose class or type is not on disk. */
  readonly withoutCode: Resource[] = [];

  of(type: string): TypeTable {
    let table = this.types.get(type);
    if (!table) this.types.set(type, (table = new TypeTable()));
    return table;
  }

  /** What a reference certainly names. */
  find(type: string, title: Title): Slot | undefined {
    return this.types.get(type)?.slots.get(slotKeyOf(type, title));
  }

  /** Under which the reference may name a resource other than those that `find` gives. */
  mayHave(conditions: Conditions, type: string, title: Title): Condition {
    const table = this.types.get(type);
    let when = NEVER;
    if (!table) return when;
    for (const name of table.vague) if (mayBeEqual(name.title, title)) when = conditions.orRoughly(when, name.when);
    if (typeof title === 'string') return when;
    for (const [key, slot] of table.slots) {
      if (!key.includes('\0') && mayBeEqual(key, title)) when = conditions.orRoughly(when, slot.when);
    }
    return when;
  }
}
