import { calledName, literalText } from '@pplint/analysis';
import type { Expression } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import type { Body } from '../definitions.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluate } from '../expressions/evaluate.ts';
import { declareAll } from '../expressions/resources.ts';
import { UNKNOWN_SETTINGS } from './attributes.ts';
import type { Resource } from './resource.ts';

// On a large site, the classes that all nodes share are evaluated in full for two nodes. The others get only what such
// a class plainly declares, which is enough to find what clashes with it.

const DECLARING = new Set(['include', 'contain', 'require', 'ensure_packages', 'stdlib::ensure_packages']);

const isLiteral = (node: Expression): boolean =>
  node.type === 'Array' ? node.elements.every(isLiteral) : literalText(node) !== undefined;

/** It is shared, and this node gives it nothing that could make it differ. */
export function isSkimmed(run: Evaluation, { name, parameters, node, file }: Body, resource: Resource): boolean {
  if (!run.shared?.has(name) || resource.attributes.size > 0) return false;
  if (/\b(?:return|next)\s*\(/.test(file.text.slice(node.start, node.end))) return false;
  return !parameters.some(({ hieraKey }) =>
    run.project.hiera.layers(hieraKey).some((it) => it.source?.bindings.length),
  );
}

/** Declares what stands outside any conditional with a literal title, and leaves its attributes unknown. */
export function skim(run: Evaluation, statement: Expression): void {
  if (statement.type === 'Relationship') {
    skim(run, statement.left);
    skim(run, statement.right);
  } else if (statement.type === 'Call') {
    if (DECLARING.has(calledName(statement) ?? '') && statement.arguments.every(isLiteral)) evaluate(run, statement);
  } else if (statement.type === 'Resource' && statement.resourceType.type === 'Name') {
    const { form, resourceType } = statement;
    const common = { typeName: normalName(resourceType.value), typeAt: run.locate(resourceType), form };
    for (const { title } of statement.bodies) {
      for (const place of title.type === 'Array' ? title.elements : [title]) {
        const titles = literalText(place);
        if (titles !== undefined)
          declareAll(run, { ...common, titles, settings: UNKNOWN_SETTINGS, at: run.locate(place) });
      }
    }
  }
}
