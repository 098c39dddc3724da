import { type CatalogFindings, echoesOf, type Finding, findingsOf, isSameText, withEarlyFindings } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Context, Subject } from './context.ts';
import { toDiagnostic } from './to-diagnostic.ts';
import { uriOf } from './uris.ts';

/** How long typing must pause before the other open files are checked again. */
const OTHERS_DELAY_MS = 100;

/**
 * Keeps the client's diagnostics current. All are pushed: clients pull only for the documents that they show, and some
 * cannot be told that a catalog's findings have come.
 */
export class Diagnostics {
  readonly #context: Context;
  /** Of closed files too, so that opening one takes none of its findings away. */
  readonly #fromCatalogs = new Map<string, CatalogFindings>();
  /** For each open file, what the client was last given, as JSON. */
  readonly #delivered = new Map<string, string>();
  readonly #due = new Set<string>();
  #soon: NodeJS.Immediate | undefined;
  #later: NodeJS.Timeout | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  findings(subject: Subject): Finding[] {
    return findingsOf(subject, subject.path, this.#fromCatalogs.get(subject.path));
  }

  /** The file was opened or edited. */
  edited(path: string): void {
    this.#delivered.delete(path);
    this.#schedule(path);
  }

  /** What is shown stays until the background check replaces it, unless it is of text that was thrown away. */
  closed(path: string, document: TextDocument): void {
    const { editor } = this.#context;
    this.#delivered.delete(path);
    if (editor.checksWhenClosed(path) && isSameText(document.getText(), editor.savedTextOf(path))) return;
    this.#fromCatalogs.delete(path);
    this.#push(document.uri, []);
  }

  /** Something changed that any open file may depend on. */
  projectChanged(): void {
    clearTimeout(this.#later);
    this.#later = setTimeout(
      () => this.#context.editor.openPaths.forEach((path) => this.#schedule(path)),
      OTHERS_DELAY_MS,
    );
  }

  setCatalogFindings(path: string, found: CatalogFindings, isFinal: boolean): void {
    if (!this.#context.editor.isOpen(path)) return;
    this.#fromCatalogs.set(path, isFinal ? found : withEarlyFindings(this.#fromCatalogs.get(path), found));
    this.#schedule(path);
  }

  setClosed(path: string, diagnostics: Diagnostic[], fromCatalogs: CatalogFindings | undefined): void {
    if (this.#context.editor.isOpen(path)) return;
    if (fromCatalogs) this.#fromCatalogs.set(path, fromCatalogs);
    else this.#fromCatalogs.delete(path);
    this.#push(this.#context.documents.get(path)?.uri ?? uriOf(path), diagnostics);
  }

  /** Delivers what has changed for those of the paths that are open. */
  async flush(paths: Iterable<string>): Promise<void> {
    const { editor, documents } = this.#context;
    for (const path of paths) {
      try {
        const subject = await this.#context.subject(path);
        const document = documents.get(path);
        if (!document || !editor.isOpen(path)) continue;
        const echoes = echoesOf(subject, path, this.#fromCatalogs.get(path), () => editor.savedTextOf(path));
        const diagnostics = [...this.findings(subject), ...echoes].map((one) => toDiagnostic(one, subject.places));
        const json = JSON.stringify(diagnostics);
        if (json === this.#delivered.get(path)) continue;
        this.#delivered.set(path, json);
        this.#push(document.uri, diagnostics, document.version);
      } catch (error) {
        this.#context.logFailure(error);
      }
    }
  }

  /** The connection hands over one message in each turn, so after two quiet turns no edit is waiting. */
  #schedule(path: string): void {
    this.#due.add(path);
    clearImmediate(this.#soon);
    this.#soon = setImmediate(() => (this.#soon = setImmediate(() => this.#flushDue())));
  }

  #flushDue(): void {
    const paths = [...this.#due];
    this.#due.clear();
    void this.flush(paths);
  }

  #push(uri: string, diagnostics: Diagnostic[], version?: number): void {
    void this.#context.connection.sendDiagnostics({ uri, version, diagnostics });
  }
}
