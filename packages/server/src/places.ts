import type { Editor, Location, Range } from '@pplint/ide';
import type * as lsp from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { uriOf } from './uris.ts';

/** Turns offsets into LSP's places. It keeps the texts that it reads, so it lasts for one answer. */
export class Places {
  readonly #editor: Editor;
  readonly #open: ReadonlyMap<string, TextDocument>;
  readonly #closed = new Map<string, { document: TextDocument; skipped: number }>();

  constructor(editor: Editor, open: ReadonlyMap<string, TextDocument> = new Map()) {
    this.#editor = editor;
    this.#open = open;
  }

  /** For an open file, as the client spells it. */
  uri(path: string): string {
    return this.#open.get(path)?.uri ?? uriOf(path);
  }

  range(path: string, { start, end }: Range): lsp.Range {
    const { document, skipped } = this.#documentOf(path);
    return { start: document.positionAt(start - skipped), end: document.positionAt(end - skipped) };
  }

  location(location: Location): lsp.Location {
    return { uri: this.uri(location.path), range: this.range(location.path, location) };
  }

  offset(path: string, position: lsp.Position): number {
    const { document, skipped } = this.#documentOf(path);
    return document.offsetAt(position) + skipped;
  }

  offsets(path: string, { start, end }: lsp.Range): Range {
    return { start: this.offset(path, start), end: this.offset(path, end) };
  }

  #documentOf(path: string): { document: TextDocument; skipped: number } {
    const open = this.#open.get(path);
    if (open) return { document: open, skipped: 0 };
    if (!this.#closed.has(path)) {
      const text = this.#editor.textOf(path);
      // Editors do not count a byte order mark.
      const skipped = Number(text.startsWith('\uFEFF'));
      this.#closed.set(path, { document: TextDocument.create('', '', 0, text.slice(skipped)), skipped });
    }
    return this.#closed.get(path)!;
  }
}
