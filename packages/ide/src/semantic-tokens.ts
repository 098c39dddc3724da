import type { Range } from '@pplint/grammar';
import { type Code, sourceAt } from './code.ts';

export type TokenRole =
  'class' | 'resourceType' | 'function' | 'dataType' | 'plan' | 'parameter' | 'variable' | 'attribute';

interface SemanticToken extends Range {
  readonly role: TokenRole;
  readonly isDefinition?: boolean;
  readonly isBuiltIn?: boolean;
}

/** In order, and none overlaps another. Reads no other file. */
export function semanticTokens(code: Code, path: string): SemanticToken[] {
  const file = sourceAt(code, path);
  if (!file) return [];
  const { analysis, project } = code;
  const { resourceTypes, functions, dataTypes } = project.builtins();
  const builtIn = { resourceType: resourceTypes, function: functions, dataType: dataTypes };
  const { bindings, reads } = analysis.variables(file);
  const tokens: SemanticToken[] = [];
  const add = ({ start, end }: Range, traits: Omit<SemanticToken, keyof Range>): void => {
    if (end > start) tokens.push({ start, end, ...traits });
  };

  for (const [variable, { site }] of bindings) {
    add(variable, { role: site.type === 'Parameter' ? 'parameter' : 'variable', isDefinition: true });
  }
  for (const [variable, read] of reads) {
    add(variable, { role: read.bindings[0]?.site.type === 'Parameter' ? 'parameter' : 'variable' });
  }
  for (const declared of analysis.definitions(file)) {
    if (declared.kind !== 'node') add(declared, { role: declared.kind, isDefinition: true });
  }
  for (const reference of analysis.references(file)) {
    const { kind, name, node, computed } = reference;
    // Strings keep their colour.
    if (computed || (node.type !== 'Name' && node.type !== 'TypeName')) continue;
    if (kind === 'parameter') add(reference, { role: 'attribute' });
    else if (kind === 'class' || kind === 'plan') add(reference, { role: kind });
    else if (kind === 'resourceType' || kind === 'function' || kind === 'dataType') {
      add(reference, { role: kind, isBuiltIn: builtIn[kind].has(name) });
    }
  }
  return tokens
    .sort((a, b) => a.start - b.start)
    .filter((token, index) => token.start >= (tokens[index - 1]?.end ?? 0));
}
