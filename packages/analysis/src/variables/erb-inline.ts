// The template in a string of a manifest, with its places in that manifest.
import { addOffsets } from '@pplint/base/offsets';
import type { Expression, Range } from '@pplint/grammar';
import type { SourceFile } from '@pplint/project';
import { erbVariablesIn } from './erb.ts';
import type { ErbName, ErbVariables } from './erb-model.ts';

/** Undefined unless it is a string. What is interpolated may be any Ruby, so such a template is open. */
export function inlineErbVariables({ text: source }: SourceFile, node: Expression): ErbVariables | undefined {
  if (node.type !== 'String' && node.type !== 'InterpolatedString' && node.type !== 'Heredoc') return undefined;
  const parts =
    node.type === 'String' ? [{ ...node, start: node.start + (node.quote === 'none' ? 0 : 1) }] : node.parts;
  const offsets: number[] = [];
  const interpolations: Range[] = [];
  let text = '';
  for (const part of parts) {
    if (part.type === 'Interpolation') {
      interpolations.push({ start: part.start, end: part.end });
      offsets.push(part.start);
    } else addOffsets(source, part, offsets);
    text += part.type === 'Interpolation' ? '_' : part.value;
  }

  const place = ({ start, end }: Range): Range =>
    start < end ? { start: offsets[start]!, end: offsets[end - 1]! + 1 } : { start: node.start, end: node.end };
  const placed = <Name extends ErbName>(names: readonly Name[]): Name[] =>
    names
      .map((name) => ({ ...name, ...place(name) }))
      .filter(({ name, start, end }) => source.slice(start, end) === name);
  const withExpression = <Name extends ErbName & { expression: Range }>(name: Name): Name => ({
    ...name,
    expression: place(name.expression),
  });
  const { reads, writes, globals, bareNames, templates, unnamed, open } = erbVariablesIn(text);
  return {
    reads: placed(reads).map((read) => withExpression({ ...read, keys: placed(read.keys).map(withExpression) })),
    writes: placed(writes),
    globals: placed(globals),
    bareNames: placed(bareNames).map((name) => ({ ...name, isCertain: name.isCertain && interpolations.length === 0 })),
    templates,
    unnamed: [...unnamed.map(place), ...interpolations],
    open: open || interpolations.length > 0,
  };
}
