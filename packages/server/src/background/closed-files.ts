import type { Editor, Finding, SurveyStep } from '@pplint/ide';
import { Places } from '../places.ts';
import { toDiagnostic } from '../to-diagnostic.ts';
import type { FromWorker } from './messages.ts';

type Publish = (message: FromWorker & { kind: 'closed' }) => void;

interface Shown {
  /** The findings without those from catalogs, as the last survey gave them and as JSON. */
  early: readonly Finding[];
  earlyJson: string | undefined;
  publishedJson: string | undefined;
}

const CLEAN = '[]';

/** A result that was reused holds the very same objects. */
const areSame = (a: readonly Finding[], b: readonly Finding[]): boolean =>
  a.length === b.length && a.every((one, index) => one === b[index]);

/** Publishes the findings of closed files when they change. */
export class ClosedFiles {
  readonly #editor: Editor;
  readonly #publish: Publish;
  readonly #shown = new Map<string, Shown>();

  constructor(editor: Editor, publish: Publish) {
    this.#editor = editor;
    this.#publish = publish;
  }

  show({ path, findings, fromCatalogs, isFinal }: SurveyStep & { kind: 'closed' }): void {
    const shown = this.#shown.get(path) ?? { early: [], earlyJson: CLEAN, publishedJson: CLEAN };
    this.#shown.set(path, shown);
    const isEarlyAgain = shown.earlyJson !== undefined && areSame(findings, shown.early);
    if (isEarlyAgain && (!isFinal || shown.earlyJson === shown.publishedJson)) return;

    const places = new Places(this.#editor);
    const diagnostics = findings.map((finding) => toDiagnostic(finding, places));
    const json = JSON.stringify(diagnostics);
    if (!isFinal) {
      // Unless these have changed, the file's findings from catalogs would only blink.
      const isNews = shown.earlyJson !== undefined && json !== shown.earlyJson;
      Object.assign(shown, { early: findings, earlyJson: json });
      if (!isNews) return;
    }
    if (json !== shown.publishedJson) this.#publish({ kind: 'closed', path, diagnostics, fromCatalogs });
    shown.publishedJson = json;
  }

  /** While a file is open the other thread speaks for it, so what the client shows is not known here. */
  forget(path: string): void {
    this.#shown.set(path, { early: [], earlyJson: undefined, publishedJson: undefined });
  }

  clearAllBut(paths: ReadonlySet<string>): void {
    for (const [path, { publishedJson }] of this.#shown) {
      if (paths.has(path)) continue;
      if (publishedJson !== CLEAN) this.#publish({ kind: 'closed', path, diagnostics: [] });
      this.#shown.delete(path);
    }
  }
}
