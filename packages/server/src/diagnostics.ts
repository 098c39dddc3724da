import { type CatalogFindings, type Finding, findingsOf, withEarlyFindings } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';
import type { Context, Subject } from './context.ts';
import { toDiagnostic } from './to-diagnostic.ts';
import { uriOf } from './uris.ts';

/** How long typing must pause before the other open files are checked again. */
const OTHERS_DELAY_MS = 100;

/** Keeps the client's diagnostics current. Those of open files are pulled if the client can, and all others are pushed. */
export class Diagnostics {
  readonly isPulled: boolean;
  readonly #context: Context;
  readonly #fromCatalogs = new Map<string, CatalogFindings>();
  /** For each open file, what the client was last given, as JSON. */
  readonly #delivered = new Map<string, string>();
  readonly #due = new Set<string>();
  readonly #closedWithFindings = new Set<string>();
  #later: NodeJS.Timeout | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.isPulled = context.client.textDocument?.diagnostic !== undefined;
    context.connection.languages.diagnostics.on(
      context.handler((subject) => {
        const items = this.#diagnosticsOf(subject);
        if (this.isPulled && context.documents.has(subject.path))
          this.#delivered.set(subject.path, JSON.stringify(items));
        return { kind: 'full' as const, items };
      }),
    );
  }

  findings(subject: Subject): Finding[] {
    return findingsOf(subject, subject.path, this.#fromCatalogs.get(subject.path));
  }

  /** The file was opened or edited. */
  edited(path: string): void {
    this.#delivered.delete(path);
    if (!this.isPulled) this.#schedule(path);
    else if (this.#closedWithFindings.delete(path)) this.#push(uriOf(path), []);
  }

  closed(path: string, uri: string): void {
    this.#delivered.delete(path);
    this.#fromCatalogs.delete(path);
    if (!this.isPulled) this.#push(uri, []);
  }

  /** Something changed that any open file may depend on. */
  projectChanged(): void {
    clearTimeout(this.#later);
    this.#later = setTimeout(
      () => [...this.#context.documents.keys()].forEach((path) => this.#schedule(path)),
      OTHERS_DELAY_MS,
    );
  }

  setCatalogFindings(path: string, found: CatalogFindings, isFinal: boolean): void {
    if (!this.#context.documents.has(path)) return;
    this.#fromCatalogs.set(path, isFinal ? found : withEarlyFindings(this.#fromCatalogs.get(path), found));
    this.#schedule(path);
  }

  setClosed(path: string, diagnostics: Diagnostic[]): void {
    if (this.#context.documents.has(path)) return;
    if (diagnostics.length > 0) this.#closedWithFindings.add(path);
    else this.#closedWithFindings.delete(path);
    this.#push(uriOf(path), diagnostics);
  }

  /** Delivers what is due for the paths. */
  async flush(paths: Iterable<string>): Promise<void> {
    const { connection, client, documents } = this.#context;
    let isStale = false;
    for (const path of paths) {
      try {
        const subject = await this.#context.subject(path);
        const document = documents.get(path);
        // A client that has yet to pull needs no reminder.
        if (!document || (this.isPulled && !this.#delivered.has(path))) continue;
        const diagnostics = this.#diagnosticsOf(subject);
        const json = JSON.stringify(diagnostics);
        if (json === this.#delivered.get(path)) continue;
        this.#delivered.set(path, json);
        if (this.isPulled) isStale = true;
        else this.#push(document.uri, diagnostics, document.version);
      } catch (error) {
        this.#context.logFailure(error);
      }
    }
    if (isStale && client.workspace?.diagnostics?.refreshSupport) void connection.languages.diagnostics.refresh();
  }

  #diagnosticsOf(subject: Subject): Diagnostic[] {
    return this.findings(subject).map((finding) => toDiagnostic(finding, subject.places));
  }

  /** A timer lets edits that are already waiting go first. */
  #schedule(path: string): void {
    const isScheduled = this.#due.size > 0;
    this.#due.add(path);
    if (isScheduled) return;
    setTimeout(() => {
      const paths = [...this.#due];
      this.#due.clear();
      void this.flush(paths);
    });
  }

  #push(uri: string, diagnostics: Diagnostic[], version?: number): void {
    void this.#context.connection.sendDiagnostics({ uri, version, diagnostics });
  }
}
