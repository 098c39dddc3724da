import { type Code, codeSeenFrom, type Editor, type Opened, Refusal, RenamedTexts, warmUp } from '@pplint/ide';
import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  LSPErrorCodes,
  ResponseError,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { IdleWork } from './idle-work.ts';
import { Places } from './places.ts';
import { pathOf } from './uris.ts';

/** What a request is about. */
export interface Subject extends Opened {
  readonly path: string;
  readonly code: Code;
  readonly places: Places;
}

/** What all features share, once the client has introduced itself. */
export class Context {
  readonly connection: Connection;
  readonly client: ClientCapabilities;
  readonly editor: Editor;
  readonly renamedTexts: RenamedTexts;
  /** All that the client has open, by path. */
  readonly documents = new Map<string, TextDocument>();
  /** What `workspace/executeCommand` can run, by name. */
  readonly commands = new Map<string, (given: readonly unknown[], token: CancellationToken) => Promise<unknown>>();
  /** Resolves when the client's settings have arrived. */
  configured: Promise<void> = Promise.resolve();
  /** Hears of a folder whose custom rules wait for trust. */
  seekTrust: (directory: string) => void = () => {};
  readonly #idleWork = new IdleWork();
  readonly #warmed = new WeakSet<Code>();

  constructor(connection: Connection, client: ClientCapabilities, editor: Editor) {
    this.connection = connection;
    this.client = client;
    this.editor = editor;
    this.renamedTexts = new RenamedTexts(editor);
  }

  async subject(path: string): Promise<Subject> {
    await this.configured;
    let opened = await this.editor.open(path);
    const { awaitsTrust, directory } = opened.session.configuration;
    if (awaitsTrust) {
      this.seekTrust(directory);
      opened = await this.editor.open(path);
    }
    this.#idleWork.postpone();
    if (opened.session.project.fileKind(path) && !this.#warmed.has(opened.session)) {
      this.#warmed.add(opened.session);
      void this.#idleWork.run(warmUp(opened.session));
    }
    return {
      ...opened,
      path,
      code: codeSeenFrom(opened.session, path),
      places: new Places(this.editor, this.documents),
    };
  }

  /** Makes the handler of a request about one document. Whatever it throws fails that request alone. */
  handler<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (subject: Subject, params: Params, token: CancellationToken) => Result | Promise<Result>,
  ): (params: Params, token: CancellationToken) => Promise<Result> {
    return (params, token) => this.answer(params.textDocument.uri, token, (subject) => answer(subject, params, token));
  }

  async answer<Result>(
    uri: string,
    token: CancellationToken,
    answer: (subject: Subject) => Result | Promise<Result>,
  ): Promise<Result> {
    const subject = await this.subject(pathOf(uri));
    if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled');
    try {
      return await answer(subject);
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      if (!(error instanceof Refusal)) this.logFailure(error);
      throw new ResponseError(LSPErrorCodes.RequestFailed, (error as Error).message);
    }
  }

  logFailure(error: unknown): void {
    this.connection.console.error((error as Error | undefined)?.stack ?? String(error));
  }
}
