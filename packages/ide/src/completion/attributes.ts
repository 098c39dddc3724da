import { type Entity, enumValues, optionsOf, type SignatureParameter } from '@pplint/analysis';
import { relativePath, type SourceFile } from '@pplint/project';
import { type Code, found } from '../code.ts';
import { excerpt } from '../markdown.ts';
import { nearbyDeclarations } from '../resources.ts';
import type { Proposal } from './model.ts';

const rank = ({ name, required }: SignatureParameter): number => (required ? 0 : name === 'ensure' ? 1 : 2);

/** Required ones first, and metaparameters last. */
export function attributes({ analysis, project }: Code, owner: Entity, alreadySet: ReadonlySet<string>): Proposal[] {
  const own = [...(found(analysis.signature(owner))?.parameters.values() ?? [])];
  const takesMeta = owner.kind === 'class' || owner.kind === 'resourceType';
  const meta = takesMeta ? [...project.builtins().metaparameters.keys()] : [];
  return [
    ...own
      .sort((a, b) => rank(a) - rank(b))
      .map(({ name, required, typeText = '' }) => ({
        name,
        detail: `${excerpt(typeText, 50)}${required ? ' (required)' : ''}`.trim(),
      })),
    ...meta
      .filter((name) => name !== 'stage' || owner.kind === 'class')
      .map((name) => ({ name, detail: 'metaparameter' })),
  ]
    .filter(({ name }) => !alreadySet.has(name))
    .map(({ name, detail }) => ({ name, detail, kind: 'attribute', entity: { kind: 'parameter', name, owner } }));
}

/** A type lists its values of `ensure` in no useful order, with aliases such as `false` among them. */
const LIKELY_ENSURE = 'file directory installed running present latest stopped link absent'.split(' ');

function ensureRank(value: string): number {
  if (LIKELY_ENSURE.includes(value)) return LIKELY_ENSURE.indexOf(value);
  return LIKELY_ENSURE.length + Number(value === 'true' || value === 'false');
}

export function values({ analysis, project }: Code, owner: Entity, attribute: string): Proposal[] {
  const parameter = found(analysis.signature(owner))?.parameters.get(attribute);
  const names = parameter
    ? [
        ...(parameter.values ?? []),
        ...enumValues(parameter.type),
        ...(optionsOf(parameter.type).some(({ kind }) => kind === 'boolean') ? ['true', 'false'] : []),
      ]
    : (project.builtins().metaparameters.get(attribute)?.values?.literals ?? []);
  const ordered = attribute === 'ensure' ? names.toSorted((a, b) => ensureRank(a) - ensureRank(b)) : names;
  return ordered.map((name) => ({ name, kind: 'value' }));
}

export function titles(code: Code, file: SourceFile, owner: Entity): Proposal[] {
  return nearbyDeclarations(code, file, owner.name).flatMap(({ path, names }) =>
    names.map((name) => ({ name, kind: 'resource', detail: relativePath(code.project.root, path) })),
  );
}
