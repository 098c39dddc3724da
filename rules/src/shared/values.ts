import { type Expression, optionsOf, type PuppetType, type RuleContext } from '@pplint/linter/api';

/** The kinds of value that the expression can have, as far as its own file tells. */
export function kindsOf({ analysis, file }: RuleContext, node: Expression): ReadonlySet<PuppetType['kind']> {
  const kinds = optionsOf(analysis.typeOf(file, node)).map(({ kind }) => kind);
  return new Set(
    kinds.map((kind) => (kind === 'enum' || kind === 'pattern' ? 'string' : kind === 'any' ? 'unknown' : kind)),
  );
}

export function mayBeNumber(context: RuleContext, node: Expression): boolean {
  const kinds = kindsOf(context, node);
  return kinds.has('integer') || kinds.has('float');
}
