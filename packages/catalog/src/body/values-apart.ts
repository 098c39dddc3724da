import type { HieraVariable, Wanted } from '@pplint/project';
import type { Value } from '../values/value.ts';
import type { Frame } from './frame.ts';
import { HieraValues } from './hiera-values.ts';

/** For a lookup that is made apart from its body, and so cannot read the variables of that. */
export class ValuesApart extends HieraValues {
  /** It came to one of them, so its result is void. */
  needsLocal = false;
  readonly #locals: readonly string[];

  constructor(frame: Frame, locals: readonly string[]) {
    super(frame, false);
    this.#locals = locals;
  }

  override variable(variable: HieraVariable): Value {
    if (!this.#isLocal(variable)) return super.variable(variable);
    this.needsLocal = true;
    return this.unknown();
  }

  override rulesOut(wanted: Wanted): boolean {
    return !this.#isLocal(wanted.variable) && super.rulesOut(wanted);
  }

  #isLocal({ name, topScope }: HieraVariable): boolean {
    return !topScope && this.#locals.includes(name);
  }
}
