// Runs code once for each way in which its questions are answered. What it asked and did is kept as a tree, which forks
// where an answer differs, and the next run follows that tree instead of the code.

/** One thing that the code can ask of, or do to, its surroundings. */
export interface Operation<Target, Argument, Answer> {
  readonly perform: (target: Target, argument: Argument) => Answer;
  /** Compares two answers. An operation without it is a pure effect, whose answer is ignored. */
  readonly isSame?: (a: Answer, b: Answer) => boolean;
  /** The same argument gets the same answer, until an operation that `disturbs`. */
  readonly isSteady?: boolean;
  readonly disturbs?: boolean;
}

/** The only way from the code to its surroundings. */
export interface Channel<Target> {
  ask<Argument, Answer>(operation: Operation<Target, Argument, Answer>, argument: Argument): Answer;
}

type AnyOperation = Operation<never, never, any>; // oxlint-disable-line typescript/no-explicit-any -- a trace holds all kinds

class Step {
  next: Step | undefined = undefined;
  /** The same question with another answer. */
  other: Step | undefined = undefined;

  /** The last step has no operation, and its answer is the result. */
  constructor(
    readonly operation: AnyOperation | undefined,
    readonly argument: unknown,
    readonly answer: unknown,
    readonly previous: Step | undefined,
  ) {}
}

/** The most forks at one step. An answer that differs for each node, such as its name, would never be met again. */
const MAX_ANSWERS = 24;

/**
 * Passes operations on and records them. After a fork, those that the replay has already performed get their recorded
 * answers instead.
 */
class Recorder<Target> implements Channel<Target> {
  readonly #outer: Channel<Target>;
  /** What the replay has performed, in reverse order, so that `pop` gives the next. */
  readonly #performed: Step[] = [];
  #steady: Map<AnyOperation, Map<unknown, unknown>> | undefined;
  last: Step | undefined;

  constructor(outer: Channel<Target>, last: Step | undefined) {
    this.#outer = outer;
    this.last = last;
    for (let step = last; step; step = step.previous) this.#performed.push(step);
  }

  ask<Argument, Answer>(operation: Operation<Target, Argument, Answer>, argument: Argument): Answer {
    if (!operation.isSteady) {
      if (operation.disturbs) this.#steady = undefined;
      return this.#take(operation, argument);
    }
    let answers = (this.#steady ??= new Map()).get(operation);
    if (!answers) this.#steady.set(operation, (answers = new Map()));
    let answer = answers.get(argument);
    if (answer === undefined) answers.set(argument, (answer = this.#take(operation, argument)));
    return answer;
  }

  #take<Argument, Answer>(operation: Operation<Target, Argument, Answer>, argument: Argument): Answer {
    const performed = this.#performed.pop();
    if (performed && performed.operation !== operation) throw new Error('the same answers led to another question');
    if (performed) return performed.answer as Answer;
    const answer = this.#outer.ask(operation, argument);
    // An effect's answer is dropped: it may be a part of one catalog, which the trace would keep alive.
    this.add(new Step(operation, argument, operation.isSame && answer, this.last));
    return answer;
  }

  add(step: Step): void {
    if (this.last) this.last.next = step;
    this.last = step;
  }
}

/** The known runs of one piece of code with one set of arguments. */
export class Trace<Target, Result> {
  #first: Step | undefined;

  /**
   * Does what `execute` would, which must depend on nothing but its channel's answers. Where an answer is new, the code
   * runs after all, and what has been done so far is not done again.
   */
  run(channel: Channel<Target>, execute: (channel: Channel<Target>) => Result): Result {
    for (let step = this.#first; step;) {
      const { operation, argument } = step;
      if (!operation) return step.answer as Result;
      const answer = channel.ask(operation as Operation<Target, unknown, unknown>, argument);
      let match: Step | undefined = step;
      let count = 0;
      const { isSame } = operation;
      if (isSame)
        for (; match && match.answer !== answer && !isSame(match.answer, answer); count++) match = match.other;
      if (match) step = match.next!;
      else {
        const fork = new Step(operation, argument, answer, step.previous);
        const result = record(new Recorder(channel, fork), execute);
        if (count < MAX_ANSWERS) [fork.other, step.other] = [step.other, fork];
        return result;
      }
    }
    const recorder = new Recorder(channel, undefined);
    const result = record(recorder, execute);
    let first = recorder.last!;
    while (first.previous) first = first.previous;
    this.#first = first;
    return result;
  }
}

function record<Target, Result>(recorder: Recorder<Target>, execute: (channel: Channel<Target>) => Result): Result {
  const result = execute(recorder);
  recorder.add(new Step(undefined, undefined, result, recorder.last));
  return result;
}
