// The server's side of what the user asks of catalogs.
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Answers, Inquiry, Question, Reply } from './messages.ts';

export class Asker {
  readonly #post: (inquiry: Inquiry) => void;
  readonly #listeners = new Map<number, (reply: Pick<Reply, 'answer' | 'error' | 'isFinal'>) => void>();
  #lastId = 0;
  #hasEnded = false;

  constructor(post: (inquiry: Inquiry) => void) {
    this.#post = post;
  }

  /** Once `patienceMs` have passed it gives what has come so far, which may be nothing. */
  ask<Kind extends keyof Answers>(
    question: Question & { kind: Kind },
    token: CancellationToken,
    patienceMs?: number,
  ): Promise<Answers[Kind] | undefined> {
    const id = ++this.#lastId;
    let latest: Answers[Kind] | undefined;
    let timer: NodeJS.Timeout | undefined;
    const answered = new Promise<Answers[Kind] | undefined>((resolve, reject) => {
      this.#listeners.set(id, ({ answer, error, isFinal }) => {
        latest = answer as Answers[Kind];
        if (error !== undefined) reject(new ResponseError(LSPErrorCodes.RequestFailed, error));
        else if (isFinal) resolve(latest);
      });
      const cancel = (): void => reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled'));
      if (token.isCancellationRequested) cancel();
      else token.onCancellationRequested(cancel);
      if (patienceMs !== undefined) timer = setTimeout(() => resolve(latest), patienceMs);
    });
    if (this.#hasEnded) this.end();
    this.#post({ kind: 'inquiry', id, question });
    return answered.finally(() => {
      clearTimeout(timer);
      this.#listeners.delete(id);
      this.#post({ kind: 'inquiry', id });
    });
  }

  receive(reply: Reply): void {
    this.#listeners.get(reply.id)?.(reply);
  }

  /** The thread is gone. */
  end(): void {
    this.#hasEnded = true;
    const error = 'Catalogs are not evaluated until a restart.';
    for (const listener of this.#listeners.values()) listener({ error, isFinal: true });
  }
}
