import type { Editor, SurveyStep } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';
import { Places } from '../places.ts';
import { toDiagnostic } from '../to-diagnostic.ts';

type Publish = (path: string, diagnostics: Diagnostic[]) => void;

/** Both are JSON. */
interface Shown {
  /** The findings without those from catalogs. */
  readonly early: string | undefined;
  readonly published: string | undefined;
}

const CLEAN: Shown = { early: '[]', published: '[]' };

/** Publishes the findings of closed files when they change. */
export class ClosedFiles {
  readonly #editor: Editor;
  readonly #publish: Publish;
  readonly #shown = new Map<string, Shown>();

  constructor(editor: Editor, publish: Publish) {
    this.#editor = editor;
    this.#publish = publish;
  }

  show({ path, findings, isFinal }: SurveyStep & { kind: 'closed' }): void {
    const places = new Places(this.#editor);
    const diagnostics = findings.map((finding) => toDiagnostic(finding, places));
    const json = JSON.stringify(diagnostics);
    const { early, published } = this.#shown.get(path) ?? CLEAN;
    // Otherwise its findings from catalogs would blink at every survey.
    if (!isFinal && json === early) return;
    if (json !== published) this.#publish(path, diagnostics);
    this.#shown.set(path, { early: isFinal ? early : json, published: json });
  }

  /** While a file is open the other thread speaks for it, so what the client shows is not known here. */
  forget(path: string): void {
    this.#shown.set(path, { early: undefined, published: undefined });
  }

  clearAllBut(paths: ReadonlySet<string>): void {
    for (const [path, { published }] of this.#shown) {
      if (paths.has(path)) continue;
      if (published !== CLEAN.published) this.#publish(path, []);
      this.#shown.delete(path);
    }
  }
}
