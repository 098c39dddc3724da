// Puts the values and conditions of one catalog into words that hold no secret.
import { hidesValue, mayBeSecret, REDACTED, Secrets } from '@pplint/analysis';
import { type Condition, NEVER } from '../logic/condition.ts';
import { describeCondition } from '../logic/describe.ts';
import { redactorOf } from '../result/secrets.ts';
import { speltOut } from '../result/spelt.ts';
import { withheldIn } from '../snapshots/files.ts';
import { labeller } from '../values/labels.ts';
import { printValue } from '../values/print.ts';
import { textsIn } from '../values/texts.ts';
import { Choice, Hash, isKnown, List, Sensitive, Unknown, type Value } from '../values/value.ts';
import type { World } from '../world/world.ts';
import { notesOf } from './journal.ts';
import type { Certainty } from './model.ts';

const SECRET_MARGIN = 10_000;

export const certaintyOf = (value: Value): Certainty =>
  isKnown(value) ? 'known' : value instanceof Unknown ? 'not known' : 'partly known';

/** What Puppet would not log, and the content of a file that is named as a secret. */
function withheldValues(world: World): Value[] {
  const withheld = withheldIn(world);
  return world.table.all.flatMap((resource) => {
    const { title, body } = resource;
    const [content, value] = [resource.get('content'), resource.get('value')];
    if (withheld.has(resource) && !body) return [content, value];
    return content instanceof Sensitive || textsIn(title).some((text) => hidesValue(text)) ? [content] : [];
  });
}

/** What stands under a secret's name is hidden, even if it is too short to be sought elsewhere. */
function withoutNamed(value: Value, isSecret: boolean): Value {
  const without = (item: Value): Value => withoutNamed(item, isSecret);
  if (value instanceof List) return new List(value.items.map(without));
  if (value instanceof Choice) return new Choice(value.options.map((it) => ({ ...it, value: without(it.value) })));
  if (!(value instanceof Hash))
    return isSecret && textsIn(value).some(mayBeSecret) && !(value instanceof Sensitive) ? REDACTED : value;
  const entries = Array.from(value.entries, ([key, item]): [Value, Value] => [
    key,
    withoutNamed(item, typeof key === 'string' ? hidesValue(key, isSecret) : isSecret),
  ]);
  return new Hash(new Map(entries));
}

export class Reader {
  readonly #world: World;
  readonly #withheld: readonly Value[];
  readonly secrets: Secrets;

  constructor(world: World) {
    this.#world = world;
    this.#withheld = withheldValues(world);
    const locals = notesOf(world).flatMap(({ what }) => (what.kind === 'secret' ? [what.value] : []));
    const dataPaths = [...new Set(world.dataHits.map(({ path }) => path))];
    this.secrets = new Secrets(world.analysis, [redactorOf(world, dataPaths, [...locals, ...this.#withheld])]);
  }

  /** Of a catalog that always fails, all that came before the failure is worth seeing. */
  mayOccur(when: Condition): boolean {
    return when !== NEVER && (this.#world.alive === NEVER || this.#world.isPossible(when));
  }

  /** Undefined if it always holds. */
  condition(when: Condition): string | undefined {
    const { conditions, alive, project } = this.#world;
    if (conditions.implies(alive, when)) return undefined;
    return this.secrets.hide(describeCondition(conditions, when, labeller(project)));
  }

  /** As Puppet code of at most that length. */
  code(name: string, value: Value, length: number): string {
    const code = printValue(withoutNamed(value, hidesValue(name)), labeller(this.#world.project));
    // The search for secrets gets a margin, so that none is cut short before it is found.
    const hidden = this.secrets.hide(code.slice(0, length + SECRET_MARGIN));
    const isLong = hidden.length > length || code.length > length + SECRET_MARGIN;
    return isLong ? `${[...hidden].slice(0, length).join('')}…` : hidden;
  }

  /** Undefined if it is a secret as a whole. */
  text(value: Value): string | undefined {
    if (value instanceof Sensitive) return undefined;
    const spell = (it: Value): string => speltOut(this.#world, it instanceof Sensitive ? it.value : it);
    const text = spell(value);
    return text !== '' && this.#withheld.some((it) => spell(it).includes(text)) ? undefined : this.secrets.mask(text);
  }
}
