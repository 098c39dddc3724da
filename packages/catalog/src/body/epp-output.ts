import { types } from '@pplint/analysis';
import { type Condition, NEVER, not } from '../logic/condition.ts';
import { choose, concatenate, feasible } from '../values/choices.ts';
import type { Context } from '../values/context.ts';
import { Output, skippedText } from '../values/output.ts';
import { is } from '../values/sorts.ts';
import { MAY, mayBe } from '../values/types.ts';
import { Choice, Sensitive, Unknown, type Value } from '../values/value.ts';

export const TEXT_OR_SECRET = types.union([types.string(), types.sensitive(types.string())]);

/** EPP prints what a Sensitive holds, and then gives all of its text as a Sensitive. */
export class EppOutput extends Output {
  #isSensitive: Condition = NEVER;
  #mayBeSensitive = false;

  constructor(
    context: Context,
    readonly needsText: boolean,
  ) {
    super(context);
  }

  override add(text: Value): void {
    if (this.needsText) super.add(text);
  }

  print(value: Value): void {
    const { context } = this;
    const unwrapped = (option: Value, when: Condition): Value => {
      if (is(option, MAY.sensitive)) this.#isSensitive = context.conditions.or(this.#isSensitive, when);
      // A comparison of revisions wants the text, which is the same either way.
      else if (option instanceof Unknown && !context.trail)
        this.#mayBeSensitive ||= !option.fact && !option.source && mayBe(option, MAY.sensitive);
      return option instanceof Sensitive ? option.value : option;
    };
    const plain =
      value instanceof Choice
        ? choose(
            context,
            feasible(context, value).map(({ when, value: option }) => ({
              when,
              value: unwrapped(option, context.conditions.and(context.path, when)),
            })),
          )
        : unwrapped(value, context.path);
    if (this.needsText) this.add(typeof plain === 'string' ? plain : concatenate(context, [plain]));
  }

  result(): Value {
    const { context, when } = this;
    const { conditions } = context;
    const text = this.needsText ? this.text() : skippedText(context);
    if (conditions.implies(when, this.#isSensitive)) return new Sensitive(text);
    if (this.#isSensitive === NEVER && !this.#mayBeSensitive) return text;
    if (!this.needsText) return skippedText(context, TEXT_OR_SECRET);
    // Were the text in both options, all of it would be hidden as a secret.
    const holds = this.#mayBeSensitive ? conditions.or(this.#isSensitive, context.unsure()) : this.#isSensitive;
    return choose(context, [
      { when: not(holds), value: text },
      { when: holds, value: new Sensitive(context.unknown(types.string())) },
    ]);
  }
}
