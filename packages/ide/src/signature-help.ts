import { bracketsAt, callOf } from './brackets.ts';
import { type Code, found, sourceAt } from './code.ts';
import { parameterDoc } from './doc-comments.ts';
import { functionDoc } from './documentation.ts';
import { printOverload, printParameter } from './signatures.ts';

interface CallSignature {
  readonly label: string;
  readonly markdown: string;
  /** Each is a range of the label. */
  readonly parameters: readonly { start: number; end: number; markdown: string | undefined }[];
  readonly activeParameter: number;
}

interface SignatureHelp {
  readonly signatures: readonly CallSignature[];
  readonly active: number;
}

export function signatureHelp(code: Code, path: string, offset: number): SignatureHelp | undefined {
  const tokens = sourceAt(code, path)?.tokens ?? [];
  const call = bracketsAt(tokens, offset)
    .map((bracket) => callOf(tokens, bracket))
    .find(Boolean);
  const target = call && found(code.analysis.findFunction(call.name));
  if (!target || target.overloads.length === 0) return undefined;
  const doc = target.source && code.analysis.docComment(target.source.file, target.source.node);
  const markdown = functionDoc(code, target.name);

  const signatures = target.overloads.map((overload): CallSignature => {
    let end = target.name.length - 1;
    const parameters = overload.parameters.map((parameter) => {
      const start = end + ', '.length;
      end = start + printParameter(code, parameter).length;
      return { start, end, markdown: parameterDoc(doc, parameter.name) };
    });
    const last = overload.parameters.at(-1)?.repeated ? parameters.length - 1 : Infinity;
    const label = printOverload(code, target.name, overload);
    return { label, markdown, parameters, activeParameter: Math.min(call.argument, last) };
  });
  const fitting = signatures.findIndex(({ parameters, activeParameter }) => activeParameter < parameters.length);
  return { signatures, active: Math.max(0, fitting) };
}
