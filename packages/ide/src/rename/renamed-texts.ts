import { groupBy } from '@pplint/base/collections';
import { applyEdits } from '@pplint/grammar';
import type { Change, Code } from '../code.ts';
import type { Editor } from '../editor.ts';
import { isSameText, normalised } from '../text-change.ts';

/**
 * An editor saves the files of a rename by itself. Formatting or fixing them on that save would be a second edit: it
 * would change lines that the user never saw, and the rename could no longer be undone across files.
 */
export class RenamedTexts {
  readonly #editor: Editor;
  readonly #texts = new Set<string>();

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  add({ project }: Code, { edits, move }: Change): void {
    const byPath = groupBy(edits, ({ path }) => path);
    if (byPath.size === 1 && !move) return;
    for (const [path, own] of byPath) {
      const { text } = project.text(path)!;
      this.#texts.add(normalised(text)).add(normalised(applyEdits(text, own)));
    }
  }

  /** Whether the file's only unsaved change is a rename, or the undoing of one. */
  holds(path: string): boolean {
    const text = this.#editor.textOf(path);
    return this.#texts.has(normalised(text)) && !isSameText(text, this.#editor.savedTextOf(path));
  }
}
