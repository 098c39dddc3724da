import type { Labeller } from '../values/value.ts';
import { ALWAYS, type Condition, NEVER } from './condition.ts';
import type { Atom, Conditions } from './conditions.ts';

const MAX_WAYS = 4;

export function describeAnswers(answers: readonly { atom: Atom; holds: boolean }[], label: Labeller): string {
  return answers
    .map(({ atom, holds }) => `${label(atom.test.about ?? atom.subject)} ${atom.test.describe(holds)}`)
    .join(' and ');
}

/** The condition in words, as the first few ways to satisfy it. */
export function describeCondition(conditions: Conditions, condition: Condition, label: Labeller): string {
  const ways: string[] = [];
  const visit = (rest: Condition, answers: readonly { atom: Atom; holds: boolean }[]): void => {
    if (rest === NEVER || ways.length > MAX_WAYS) return;
    if (rest === ALWAYS) return void ways.push(describeAnswers(answers, label));
    const atom = conditions.atomOf(rest)!;
    const [high, low] = [conditions.branch(rest, true), conditions.branch(rest, false)];
    const others = atom.test.equals ? answers.filter((answer) => answer.atom.subject !== atom.subject) : answers;
    // `a or (not a and b)` reads better as `a or b`.
    visit(high, low === ALWAYS ? answers : [{ atom, holds: true }, ...others]);
    visit(low, high === ALWAYS ? answers : [{ atom, holds: false }, ...answers]);
  };
  visit(condition, []);
  return ways.slice(0, MAX_WAYS).join(', or ') + (ways.length > MAX_WAYS ? ', or …' : '');
}
