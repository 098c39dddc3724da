import { baseName, type DiskEvent, type EditorEvent, isSameText } from '@pplint/ide';
import { DidChangeWatchedFilesNotification, FileChangeType, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Context } from './context.ts';
import type { Diagnostics } from './diagnostics.ts';
import { pathOf } from './uris.ts';

const IRRELEVANT = /\/\.git\//;

/** Follows open documents and the disk, and decides for each file which of the two counts. */
export class Documents {
  readonly #context: Context;
  readonly #diagnostics: Diagnostics;
  readonly #apply: (event: EditorEvent) => void;
  readonly #clientWatches: boolean;
  /** The text that each document had when it last agreed with the disk. */
  readonly #unedited = new WeakMap<TextDocument, string>();

  constructor(context: Context, diagnostics: Diagnostics, apply: (event: EditorEvent) => void) {
    const { connection, client, documents } = context;
    this.#context = context;
    this.#diagnostics = diagnostics;
    this.#apply = apply;
    this.#clientWatches = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    // Without a watcher, opening or saving a file is the best sign that others have changed.
    const lookAround = (): void => void (this.#clientWatches || this.diskChanged({ kind: 'tree' }));

    const synced = new TextDocuments(TextDocument);
    synced.onDidOpen(lookAround);
    synced.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      documents.set(path, document);
      this.#show(path, document, this.#counts(path, document));
    });
    synced.onDidSave(({ document }) => {
      lookAround();
      this.diskChanged({ kind: 'written', paths: [pathOf(document.uri)] });
    });
    synced.onDidClose(({ document }) => {
      const path = pathOf(document.uri);
      documents.delete(path);
      this.#show(path, document, false);
    });
    synced.listen(connection);

    connection.onDidChangeWatchedFiles(({ changes: all }) => {
      const changes = all.filter(({ uri }) => !IRRELEVANT.test(uri));
      if (changes.some(({ type }) => type !== FileChangeType.Changed)) this.diskChanged({ kind: 'tree' });
      else if (changes.length > 0) this.diskChanged({ kind: 'written', paths: changes.map(({ uri }) => pathOf(uri)) });
    });
  }

  /** Call once the client takes requests. */
  start(): void {
    // Any file can be a template or a source, and a deleted folder is reported by its name alone.
    const watchers = [{ globPattern: '**/*' }];
    if (this.#clientWatches)
      void this.#context.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
  }

  diskChanged(event: DiskEvent): void {
    const { documents, editor } = this.#context;
    this.#apply(event);
    for (const [path, document] of documents) {
      const counts = this.#counts(path, document);
      if (counts !== editor.isOpen(path)) this.#show(path, document, counts);
    }
  }

  /** Whether the document's text stands in for the disk's. */
  #counts(path: string, document: TextDocument): boolean {
    // Half-typed settings would only flicker, so they count once saved.
    if (baseName(path) === 'pplint.yaml') return false;
    const [text, saved] = [document.getText(), this.#context.editor.savedTextOf(path)];
    if (isSameText(text, saved)) this.#unedited.set(document, text);
    // An editor keeps the tab of a deleted file. Without an edit, nobody means to bring that file back.
    return saved !== undefined || text !== this.#unedited.get(document);
  }

  #show(path: string, document: TextDocument, counts: boolean): void {
    if (!counts && !this.#context.editor.isOpen(path)) return;
    this.#apply({ kind: 'text', path, text: counts ? document.getText() : undefined });
    if (counts) this.#diagnostics.edited(path);
    else this.#diagnostics.closed(path, document);
  }
}
