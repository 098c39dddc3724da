import { capitalize, type Reference } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { relativePath, type SourceFile } from '@pplint/project';
import { autoloadPath } from '../autoload.ts';
import { type Code, overlaps } from '../code.ts';
import type { Action } from './model.ts';

const KEYWORDS: Partial<Record<Reference['kind'], string>> = {
  class: 'class',
  resourceType: 'define',
  function: 'function',
  plan: 'plan',
};

/** It takes the attributes that it is given here. */
function skeleton({ analysis }: Code, file: SourceFile, { kind, name }: Reference, indent: string): string {
  if (kind === 'dataType') return `type ${capitalize(name)} = Any\n`;
  const meta = analysis.project.builtins().metaparameters;
  const given = analysis
    .references(file)
    .filter(
      (one) => one.kind === 'parameter' && one.owner?.kind === kind && one.owner.name === name && !meta.has(one.name),
    );
  const lines = [...new Set(given.map((one) => one.name))].map((one) => `${indent}$${one},\n`);
  const parameters = lines.length > 0 ? ` (\n${lines.join('')})` : kind === 'function' ? '()' : '';
  return `${KEYWORDS[kind]} ${name}${parameters} {\n}\n`;
}

export function createDefinition(code: Code, file: SourceFile, range: Range, indent: string): Action[] {
  const { analysis, project } = code;
  return analysis.references(file).flatMap((reference) => {
    if (reference.computed || !overlaps(reference, range) || !/^\w+(?:::\w+)*$/.test(reference.name)) return [];
    const path = autoloadPath(project, reference.kind, reference.name);
    if (!path || analysis.locate(reference).status !== 'missing') return [];
    if (project.inputs.kind(path) || project.isThirdParty(path)) return [];
    const title = `Create ${KEYWORDS[reference.kind] ?? 'type'} ${reference.name} in ${relativePath(project.root, path)}`;
    return [{ title, edits: [], create: { path, text: skeleton(code, file, reference, indent) } }];
  });
}
