import { type Overload, printType, type SignatureParameter } from '@pplint/analysis';
import { excerpt } from './markdown.ts';

/** `String $name = 'a'` */
export function printParameter({ name, typeText, defaultText, repeated }: SignatureParameter): string {
  const type = typeText ? `${excerpt(typeText, 120)} ` : '';
  return `${type}${repeated ? '*' : ''}$${name}${defaultText ? ` = ${excerpt(defaultText, 60)}` : ''}`;
}

export function printOverload(name: string, { parameters, block, returns }: Overload): string {
  const result = returns.kind === 'any' || returns.kind === 'unknown' ? '' : ` >> ${printType(returns)}`;
  return `${name}(${parameters.map(printParameter).join(', ')})${block === 'required' ? ' |…| { … }' : ''}${result}`;
}
