import { withoutMarkdown } from '@pplint/ide';
import type { MarkupContent, MarkupKind } from 'vscode-languageserver';

/** `formats` are those that the client can show there, if it has said. */
export function toMarkup(markdown: string, formats: readonly MarkupKind[] | undefined): MarkupContent {
  return formats?.includes('markdown') === false
    ? { kind: 'plaintext', value: withoutMarkdown(markdown) }
    : { kind: 'markdown', value: markdown };
}
