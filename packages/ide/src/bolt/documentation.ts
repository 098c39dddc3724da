import type { Entity } from '@pplint/analysis';
import { codeBlock } from '@pplint/base/escaping';
import { type Code, found } from '../code.ts';
import { paragraphs, plainText } from '../markdown.ts';
import { printParameter } from '../signatures.ts';

export function ofTaskParameter({ analysis }: Code, { name, owner }: Entity): string {
  const parameter = found(analysis.signature(owner!))?.parameters.get(name);
  if (!parameter) return '';
  return paragraphs(
    codeBlock(printParameter(parameter)),
    parameter.doc && plainText(parameter.doc),
    `${parameter.required ? 'Required parameter' : 'Parameter'} of the task ${plainText(owner!.name)}.`,
  );
}
