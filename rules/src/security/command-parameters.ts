import type { Analysis, Expression, SourceFile } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';

/** The shell's quote that is open at some place in a command, if any. */
export type Quote = "'" | '"' | '';

/** A parameter, or a defined type's title, that goes into a command as it is. */
export interface UnescapedParameter {
  readonly name: string;
  readonly dataType: Expression | undefined;
  readonly quote: Quote;
}

/** Parameters like these are meant to be shell text. */
const SHELL_TEXT =
  /(^|_)(cmd|command|unless|onlyif|script|options?|opts?|args?|arguments|flags?|params|parameters|bin|binary|exec|executable)$/;

function quoteAfter(text: string, before: Quote): Quote {
  let quote = before;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\\' && quote !== "'") at++;
    else if (character === quote) quote = '';
    else if (quote === '' && (character === "'" || character === '"')) quote = character;
  }
  return quote;
}

/** The parameters that are interpolated into a command, directly or through local variables. */
export function unescapedParameters(analysis: Analysis, file: SourceFile, command: Expression): UnescapedParameter[] {
  const found: UnescapedParameter[] = [];
  const followed = new Set<Expression>();
  const isInDefine = analysis.ancestors(file, command).some(({ type }) => type === 'DefineDefinition');

  /** Gives the quote that is open after the node. A parameter that is the whole command is shell text on purpose. */
  function follow(node: Expression, quote: Quote, isWhole: boolean): Quote {
    if (followed.has(node)) return quote;
    followed.add(node);
    if (node.type === 'String') return quoteAfter(node.value, quote);
    if (node.type === 'InterpolatedString' || node.type === 'Heredoc') {
      return node.parts.reduce(
        (open, part) =>
          part.type === 'Text'
            ? quoteAfter(part.value, open)
            : follow(part.expression, open, node.parts.length === 1 && isWhole),
        quote,
      );
    }
    if (node.type !== 'Variable') return quote;
    const { name } = node;
    const bindings = analysis.variables(file).reads.get(node)?.bindings ?? [];
    const parameter = bindings.find(
      ({ site, scope }) => site.type === 'Parameter' && isClassOrDefine(scope.node),
    )?.site;
    const isTitle = bindings.length === 0 && isInDefine && (name === 'title' || name === 'name');
    if (!parameter && !isTitle)
      return bindings.flatMap(({ value }) => (value ? follow(value, quote, isWhole) : [])).at(-1) ?? quote;
    if (!isWhole && !SHELL_TEXT.test(name))
      found.push({ name, dataType: parameter?.type === 'Parameter' ? parameter.dataType : undefined, quote });
    return quote;
  }

  follow(command, '', true);
  return found;
}
