import { enumValues, optionsOf, type SignatureParameter } from '@pplint/analysis';
import { type Edit, type Range, type Resource, type ResourceBody, walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { SourceFile } from '@pplint/project';
import { type Code, found, overlaps } from '../code.ts';
import type { Action } from './model.ts';

const BLANKS: Readonly<Record<string, string>> = {
  boolean: 'false',
  integer: '0',
  float: '0.0',
  array: '[]',
  tuple: '[]',
  hash: '{}',
  struct: '{}',
};

/** Something of the right shape, for the user to replace. */
function placeholder({ type }: SignatureParameter): string {
  const [first] = enumValues(type);
  if (first !== undefined) return singleQuoted(first);
  return BLANKS[optionsOf(type).find(({ kind }) => kind !== 'undef')?.kind ?? ''] ?? "''";
}

function missingIn(
  { analysis, project }: Code,
  { resourceType }: Resource,
  { title, attributes }: ResourceBody,
): SignatureParameter[] {
  if (resourceType.type !== 'Name' || title.type === 'Default' || attributes.some(({ name }) => name.value === '*'))
    return [];
  const isClass = resourceType.value === 'class';
  const named = isClass ? title : resourceType;
  if (named.type !== 'Name' && named.type !== 'String') return [];
  const owner = normalName(named.value);
  const signature = found(analysis.signature({ kind: isClass ? 'class' : 'resourceType', name: owner }));
  const isInHiera = (name: string): boolean =>
    isClass && project.hiera.layers(`${owner}::${name}`).some(({ kind }) => kind === 'entry');
  return [...(signature?.parameters.values() ?? [])].filter(
    ({ name, required }) => required && !attributes.some((one) => one.name.value === name) && !isInHiera(name),
  );
}

function insertion(file: SourceFile, body: ResourceBody, missing: readonly SignatureParameter[], step: string): Edit[] {
  const { lines, text } = file;
  const { attributes } = body;
  const pair = (one: SignatureParameter, width = 0): string => `${one.name.padEnd(width)} => ${placeholder(one)}`;
  const lineOf = ({ start }: Range): number => lines.lineAt(start);
  const indentOf = (range: Range): string => /^[ \t]*/.exec(lines.textOf(lineOf(range)))![0];
  const at = (offset: number, inserted: string): Edit => ({ start: offset, end: offset, text: inserted });
  const [first] = attributes;
  if (first && lineOf(first) === lineOf(body.colon))
    return [at(body.end, missing.map((one) => `, ${pair(one)}`).join(''))];

  const width = Math.max(...missing.map(({ name }) => name.length), ...attributes.map(({ name }) => name.value.length));
  const indent = first ? indentOf(first) : indentOf(body.colon) + step;
  const added = missing.map((one) => `\n${indent}${pair(one, width)},`).join('');
  const closer = /^[ \t]*(?=\})/.exec(text.slice(body.end, body.end + 80));
  if (!first && closer)
    return [{ start: body.end, end: body.end + closer[0].length, text: `${added}\n${indentOf(body.colon)}` }];
  if (!first) return [at(body.end, added)];

  // After a line that holds `ensure` alone, since that comes first, or else after the title's. Both keep clear of heredocs.
  const ensureLine = lines.rangeOf(lineOf(first));
  const followsEnsure = /^\s*ensure\s*=>\s*[\w$'":]+,\s*(?:#.*)?$/.test(text.slice(ensureLine.start, ensureLine.end));
  const realigned = attributes
    .filter(({ name, arrow }) => /^ +$/.test(text.slice(name.end, arrow.start)))
    .map(({ name, arrow }) => ({ start: name.end, end: arrow.start, text: ' '.repeat(width - name.value.length + 1) }));
  return [at(followsEnsure ? ensureLine.end : lines.rangeOf(lineOf(body.colon)).end, added), ...realigned];
}

export function addParameters(code: Code, file: SourceFile, range: Range, indent: string): Action[] {
  const actions: Action[] = [];
  walk(file.tree, (node) => {
    if (node.type !== 'Resource' || !overlaps(node, range)) return;
    for (const body of node.bodies) {
      const missing = node.bodies.length === 1 || overlaps(body, range) ? missingIn(code, node, body) : [];
      if (missing.length === 0) continue;
      actions.push({
        title: `Add the missing parameter${missing.length > 1 ? 's' : ''} ${missing.map(({ name }) => name).join(', ')}`,
        edits: insertion(file, body, missing, indent).map((edit) => ({ ...edit, path: file.path })),
      });
    }
  });
  return actions;
}
