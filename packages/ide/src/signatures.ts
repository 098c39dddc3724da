import { type Overload, printType, type SignatureParameter } from '@pplint/analysis';
import type { Code } from './code.ts';
import { excerpt } from './markdown.ts';
import { quoted } from './quoted.ts';

function defaultOf(code: Code, { node, location, defaultText }: SignatureParameter): string | undefined {
  const written = node?.defaultValue;
  const file = written && code.project.text(location!.path);
  return file ? quoted(code, file, written) : defaultText;
}

/** `String $name = 'a'` */
export function printParameter(code: Code, parameter: SignatureParameter): string {
  const { name, typeText, repeated } = parameter;
  const defaultText = defaultOf(code, parameter);
  const type = typeText ? `${excerpt(typeText, 120)} ` : '';
  return `${type}${repeated ? '*' : ''}$${name}${defaultText ? ` = ${excerpt(defaultText, 60)}` : ''}`;
}

export function printOverload(code: Code, name: string, { parameters, block, returns }: Overload): string {
  const result = returns.kind === 'any' || returns.kind === 'unknown' ? '' : ` >> ${printType(returns)}`;
  const list = parameters.map((parameter) => printParameter(code, parameter)).join(', ');
  return `${name}(${list})${block === 'required' ? ' |…| { … }' : ''}${result}`;
}
