import type { DocComment } from '@pplint/analysis';
import { codeBlock } from '@pplint/base/escaping';
import { paragraphs, plainText } from './markdown.ts';

/** Doc comments are Markdown already. Parameters are left to their own hover. */
export function renderDoc(doc: DocComment | undefined): string {
  const texts = (name: string): string[] => (doc?.tags ?? []).filter(({ tag }) => tag === name).map(({ text }) => text);
  const example = doc?.tags.find(({ tag }) => tag === 'example');
  return paragraphs(
    ...texts('deprecated').map((text) => `**Deprecated.** ${text}`),
    ...texts('summary'),
    // A heading in a hover dwarfs the signature.
    doc?.text.replace(/^(?:={1,4}|#{2,4}) (.+)$/gm, '**$1**'),
    ...texts('return')
      .filter(Boolean)
      .map((text) => `**Returns** ${text}`),
    example && paragraphs(`**Example** ${plainText(example.name ?? '')}`, codeBlock(example.text)),
  );
}

export const parameterDoc = (doc: DocComment | undefined, name: string): string | undefined =>
  doc?.tags.find((tag) => tag.tag === 'param' && tag.name === name)?.text;
