// The background thread's side of what the user asks of catalogs.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Editor, nodesAt, Refusal, renderTemplate, ValueSearch } from '@pplint/ide';
import type { FromWorker, Inquiry, Question, Reply } from './messages.ts';

/** For so long after a hover, its search goes before the check of the whole site. */
const URGENT_MS = 5000;

interface Search {
  readonly id: number;
  readonly search: ValueSearch;
  readonly steps: Iterator<void>;
  readonly urgentUntil: number;
}

export class Questions {
  readonly #editor: Editor;
  readonly #send: (message: FromWorker) => void;
  readonly #queue = new Map<number, Question>();
  readonly #awaited = new Set<number>();
  /** It goes on after its hover has been shown, so that the next one knows more. */
  #search: Search | undefined;

  constructor(editor: Editor, send: (message: FromWorker) => void) {
    this.#editor = editor;
    this.#send = send;
  }

  receive({ id, question }: Inquiry): void {
    if (question) {
      this.#queue.set(id, question);
      this.#awaited.add(id);
    } else {
      this.#queue.delete(id);
      this.#awaited.delete(id);
    }
  }

  /** Call when anything has changed. */
  endSearch(): void {
    this.#search = undefined;
  }

  /** Until none is left, or `mustStop`. Unless `isIdle`, it leaves what nobody is likely to wait for. */
  async work(isIdle: boolean, mustStop: () => boolean): Promise<void> {
    while (!mustStop()) {
      const [next] = this.#queue;
      const search = this.#search;
      if (next) {
        this.#queue.delete(next[0]);
        await this.#guarded(next[0], () => this.#begin(...next));
      } else if (search && (isIdle || performance.now() < search.urgentUntil)) {
        await this.#guarded(search.id, () => this.#advance(search));
      } else return;
      await nextTurn();
    }
  }

  async #begin(id: number, question: Question): Promise<void> {
    const { session, configurationError } = await this.#editor.open(question.path);
    if (configurationError !== undefined) throw new Refusal('Catalogs wait until the settings of pplint are mended.');
    if (question.kind === 'nodes') return this.#answer(id, true, () => nodesAt(session, question.path, question.start));
    if (question.kind === 'render')
      return this.#answer(id, true, () => renderTemplate(session, question.path, question.node));
    const search = new ValueSearch(session, question.variable);
    this.#search = { id, search, steps: search.steps(), urgentUntil: performance.now() + URGENT_MS };
    this.#answer(id, search.hasBegun, () => search.describe());
  }

  #advance({ id, search, steps }: Search): void {
    const { done = false } = steps.next();
    if (done) this.endSearch();
    this.#answer(id, done, () => search.describe());
  }

  #answer(id: number, isFinal: boolean, compute: () => Reply['answer']): void {
    if (this.#awaited.has(id)) this.#send({ kind: 'reply', id, isFinal, answer: compute() });
  }

  async #guarded(id: number, step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (this.#search?.id === id) this.endSearch();
      const isBug = !(error instanceof Refusal);
      if (isBug) this.#send({ kind: 'failure', message: `A catalog could not answer: ${(error as Error).stack}` });
      this.#send({
        kind: 'reply',
        id,
        isFinal: true,
        error: isBug ? 'pplint failed; its log says why.' : error.message,
      });
    }
  }
}
