import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { EditorEvent } from '@pplint/ide';
import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { showWarning } from '../show-warning.ts';
import { Asker } from './asker.ts';
import type { FromWorker, ToWorker } from './messages.ts';

type Result = FromWorker & { kind: 'open' | 'closed' | 'disk' | 'untrusted' | 'counts' };

/** How to run a program that imports `worker.ts`. */
export interface Thread {
  readonly script: string;
  readonly argv: string[];
}

/** Lets the first answers have the machine. */
const START_DELAY_MS = 250;
/**
 * Left alone, the collector lets a busy heap grow to four times what is in use, and an editor stays open all day. With much
 * less than this, nearly every edit to a large site pays for a full collection.
 */
const HEAP_GROWTH_PERCENT = 70;

/** The server's side of the background thread. */
export class Background {
  readonly asker = new Asker((inquiry) => this.#post(inquiry));
  readonly #connection: Connection;
  readonly #onResult: (result: Result) => void;
  /** The notices and failures of the last finished survey, and of those since. */
  #told = new Map<string, 'notice' | 'failure'>();
  #toldAgain = new Map<string, 'notice' | 'failure'>();
  #worker: Worker | undefined;
  #early: ToWorker[] | undefined = [];
  #sent = 0;
  #isBusy = false;
  #onIdle: (() => void)[] = [];
  #progress: Promise<WorkDoneProgressServerReporter | undefined> | undefined;

  constructor(connection: Connection, onResult: (result: Result) => void) {
    this.#connection = connection;
    this.#onResult = onResult;
  }

  start({ script, argv }: Thread): void {
    setTimeout(() => {
      setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
      const worker = new Worker(script, { argv, stdout: true });
      // Standard output carries the protocol, and a custom rule may print.
      worker.stdout.pipe(process.stderr);
      worker.on('message', (message: FromWorker) => this.#receive(message));
      worker.on('error', (error) =>
        this.#tell('failure', `Catalogs and closed files are not checked until a restart: ${error.message}`),
      );
      worker.on('exit', () => {
        this.#worker = undefined;
        this.asker.end();
        this.#becomeIdle();
      });
      for (const event of this.#early ?? []) worker.postMessage(event);
      this.#early = undefined;
      this.#worker = worker;
    }, START_DELAY_MS);
  }

  send(event: EditorEvent): void {
    this.#sent++;
    this.#isBusy = Boolean(this.#early ?? this.#worker);
    this.#post(event);
  }

  /** Resolves once every event so far has had its results. */
  async idle(): Promise<void> {
    if (this.#isBusy) await new Promise<void>((resolve) => this.#onIdle.push(resolve));
  }

  #post(message: ToWorker): void {
    this.#early?.push(message);
    this.#worker?.postMessage(message);
  }

  #receive(message: FromWorker): void {
    switch (message.kind) {
      case 'reply':
        return this.asker.receive(message);
      case 'progress':
        return void this.#report(message.activity, Math.floor(message.fraction * 100));
      case 'notice':
      case 'failure':
        return this.#tell(message.kind, message.message);
      case 'done':
        [this.#told, this.#toldAgain] = [this.#toldAgain, new Map()];
        if (message.events === this.#sent) this.#becomeIdle();
        return;
      default:
        return this.#onResult(message);
    }
  }

  #becomeIdle(): void {
    this.#isBusy = false;
    void this.#progress?.then((progress) => progress?.done());
    this.#progress = undefined;
    for (const resolve of this.#onIdle.splice(0)) resolve();
  }

  async #report(activity: string, percentage: number): Promise<void> {
    this.#progress ??= this.#connection.window.createWorkDoneProgress().then(
      (progress) => (progress.begin('pplint', percentage, activity), progress),
      () => undefined,
    );
    (await this.#progress)?.report(percentage, activity);
  }

  /** Each survey finds the same things again. A failure interrupts the user unless another still stands. */
  #tell(kind: 'notice' | 'failure', message: string): void {
    this.#toldAgain.set(message, kind);
    if (this.#told.has(message)) return;
    const isFailing = [...this.#told.values()].includes('failure');
    this.#told.set(message, kind);
    if (kind === 'notice') return this.#connection.console.info(message);
    this.#connection.console.error(message);
    if (!isFailing) showWarning(this.#connection, `pplint: ${message.split('\n')[0]}`);
  }
}
