// Recognises a Ruby function that gives a node its role, from its tokens.
import type { RubyToken } from '../ruby/lexer.ts';
import type { Effects, RoleFunction } from './model.ts';

const INCLUDE = /\bfunction_include\b|\b(?:call_function|function) (?:\( )?['":]include\b/g;
const SETS = /\b\w*scope \[ '(?:::)?(\w+)' \] = (.*)|\bsetvar (?:\( )?'(?:::)?(\w+)' , (.*?)(?: \))?$/gm;
/** A local variable, perhaps with its separator replaced. */
const NAME = /^(\w+)(?: \. gsub \( '::' , '([^']*)' \))?$/;

/** One line for each statement, without comments and with one spelling of strings. */
function plainCode(tokens: readonly RubyToken[]): string {
  const spell = ({ kind, value }: RubyToken): string => {
    if (kind === 'newline') return '\n';
    return kind === 'symbol' ? `:${value}` : kind === 'name' || kind === 'operator' ? value : `'${value}'`;
  };
  return tokens
    .map(spell)
    .join(' ')
    .replaceAll(/ ?\n ?/g, '\n');
}

/** Undefined unless all that the function does is plain: one `include`, and at most one variable, set to the name. */
export function roleFunctionOf(
  tokens: readonly RubyToken[],
  effects: Effects,
  prefix: string,
): RoleFunction | undefined {
  const code = plainCode(tokens);
  if (effects.declaresResources || code.match(INCLUDE)?.length !== 1 || /\. (?:each|map)\b/.test(code))
    return undefined;
  const [set, more] = code.matchAll(SETS);
  if (!set) return effects.setsVariables ? undefined : { prefix, variable: undefined, separator: '::' };
  const [, local, separator = '::'] = NAME.exec(set[2] ?? set[4]!) ?? [];
  const isChanged = code
    .split('\n')
    .some(
      (line) =>
        line.startsWith(`${local} = `) &&
        !/= \w+(?: \[ '0' \]| \. first)?(?: \. g?sub \( '(?:\^|\\A)::' , '' \))?$/.test(line),
    );
  return more || local === undefined || isChanged ? undefined : { prefix, variable: set[1] ?? set[3], separator };
}
