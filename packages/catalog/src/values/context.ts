import type { PuppetType } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { type Budget, BUDGETS } from '../budgets.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { Conditions } from '../logic/conditions.ts';
import type { Series } from './symbols.ts';
import type { Trail } from './trail.ts';
import type { Label, Option, Transformed, Unknown, Value } from './value.ts';

/** What computing with values needs: where it happens, under which condition, and a source of new unknowns. */
export abstract class Context {
  /** Under which the code being evaluated runs. A `fail()` does not narrow it: it ends the whole catalog. */
  path: Condition = ALWAYS;
  /** The latest call, operator or other construct, which names the unknowns that it gives. */
  node: Range = { start: 0, end: 0 };
  /** How many more it may take. */
  steps: number = BUDGETS.steps;
  unknownsMade = 0;
  trail: Trail | undefined = undefined;
  #series: Series | undefined;

  constructor(
    readonly conditions: Conditions,
    /** The file of `node`. */
    public filePath: string,
  ) {}

  /** False if every run with those facts ends in `fail()`. */
  protected abstract isAlive(facts: Condition): boolean;
  protected abstract openSeries(): Series;
  protected abstract noteLimit(budget: Budget): void;
  /** Throws. */
  abstract giveUp(): never;

  isPossible(condition: Condition): boolean {
    return condition !== NEVER && this.isAlive(this.conditions.possibly(condition));
  }

  /** Goes on with the path that was left for some branches. */
  resume(entry: Condition): void {
    this.path = entry;
  }

  spend(steps: number): void {
    if ((this.steps -= steps) < 0) this.giveUp();
  }

  locate({ start, end }: Range = this.node): Location {
    return { path: this.filePath, start, end };
  }

  /** A new one. `includes` are items that it is known to have. */
  unknown(type?: PuppetType, label?: Label, includes?: readonly Option[]): Unknown {
    return this.#make(this.trail?.next(), type, label, includes);
  }

  /** A new one that is this very value, of which something else is then known. */
  standIn(value: Value, type?: PuppetType, label?: Label): Unknown {
    return this.#make(this.trail?.of(value), type, label, undefined);
  }

  /** Stands for a value that is past a limit. Give that value, if it is at hand. */
  beyond(budget: Budget, type?: PuppetType, value?: Value): Unknown {
    this.noteLimit(budget);
    return value === undefined ? this.unknown(type) : this.standIn(value, type);
  }

  /**
   * Gives the output. Whatever changes texts passes its result through here, as `applyPure` does, so that what is made
   * of a secret is hidden too.
   */
  madeFrom<Output extends Value>(inputs: readonly Value[], output: Output): Output {
    if (typeof output === 'string' || typeof output === 'object') this.noteTransformed({ inputs, output });
    return output;
  }

  /** Does nothing here, since only a frame calls the functions that transform a value. */
  protected noteTransformed(_transformed: Transformed): void {}

  unsure(): Condition {
    return this.conditions.unsure(this.unknown());
  }

  #make(print: string | undefined, type?: PuppetType, label?: Label, includes?: readonly Option[]): Unknown {
    const wanted = { path: this.filePath, range: this.node, type, label, includes, print };
    return (this.#series ??= this.openSeries()).at(this.unknownsMade++, wanted);
  }
}
