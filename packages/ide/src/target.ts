import type { Entity, Reference } from '@pplint/analysis';
import { type Access, type Node, type Range, type Variable, walk } from '@pplint/grammar';
import { withoutLeadingColons } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import { nameInBolt } from './bolt/names.ts';
import { type Code, entityOf, touches, treeAt } from './code.ts';
import { targetInErb } from './erb/target.ts';
import { namesInData } from './hiera-names.ts';
import { boundAt, boundTo, canonical, lastSegment, type Subject, type Target } from './subject.ts';

const target = ({ start, end }: Range, subject: Subject | undefined, isDefinition = false): Target | undefined =>
  subject && { start, end, subject, isDefinition };

export const subjectsOf = ({ subject, others = [] }: Target): Subject[] => [subject, ...others];

export function targetAt(code: Code, path: string, offset: number): Target | undefined {
  const inBolt = nameInBolt(code, path, offset);
  if (inBolt) return inBolt;
  const file = treeAt(code, path);
  if (!file) return targetInErb(code, path, offset) ?? targetInData(code, path, offset);
  const references = code.analysis.references(file).filter((one) => !one.computed && touches(one, offset));
  const reference = references.find(({ kind }) => kind !== 'resource') ?? references[0];
  // In `$a::b::c` only `a::b` is the class. The variable is best resolved in its scope.
  if (reference && reference.kind !== 'variable') return targetOfReference(code, reference);
  return (
    variableAt(code, file, offset) ??
    (reference && targetOfReference(code, reference)) ??
    definitionAt(code, file, offset) ??
    factAt(file, offset) ??
    targetInErb(code, path, offset)
  );
}

function targetOfReference(code: Code, reference: Reference): Target | undefined {
  const entity = entityOf(reference);
  const isDefinition = entity.kind === 'resource' && reference.use === 'declare';
  return target(reference, entity.kind === 'hieraKey' ? entity : canonical(code, entity), isDefinition);
}

function targetInData(code: Code, path: string, offset: number): Target | undefined {
  const file = code.project.fileKind(path) === 'hieraData' ? code.project.text(path) : undefined;
  const name = file && namesInData(code.project, file).find((one) => touches(one, offset));
  if (!name) return undefined;
  return target(name, name.kind === 'variable' ? canonical(code, entityOf(name)) : entityOf(name), name.isDefinition);
}

function variableAt(code: Code, file: SourceFile, offset: number): Target | undefined {
  const { bindings, reads } = code.analysis.variables(file);
  const variables = [...bindings.keys(), ...reads.keys()].filter((one) => touches(one, offset));
  // In "$a$b" the cursor touches both.
  const variable = variables.find(({ end }) => offset < end) ?? variables[0];
  if (!variable) return undefined;
  const isDefinition = bindings.has(variable);
  const subject = isDefinition ? boundAt(code, file, variable) : subjectOfRead(code, file, variable);
  return target(lastSegment(variable), subject, isDefinition);
}

function subjectOfRead({ analysis, project }: Code, file: SourceFile, variable: Variable): Subject | undefined {
  const resolution = analysis.resolveVariable(file, variable);
  if (resolution.status === 'found') return boundTo(resolution.bindings);
  const name = withoutLeadingColons(variable.name);
  if (resolution.status === 'special') return { kind: 'special', name };
  if (name.includes('::')) return undefined;
  return { kind: project.findFact(name) ? 'fact' : 'variable', name };
}

function definitionAt(code: Code, file: SourceFile, offset: number): Target | undefined {
  for (const declared of code.analysis.definitions(file)) {
    if (declared.kind === 'node') continue;
    const entity: Entity = { kind: declared.kind, name: declared.name };
    if (touches(declared, offset)) return target(declared, entity, true);
    const { node } = declared;
    const tag = code.analysis
      .docComment(file, node)
      ?.tags.find((one) => one.nameRange && touches(one.nameRange, offset));
    if (!tag?.nameRange || !('parameters' in node)) continue;
    const parameter = node.parameters?.items.find(({ variable }) => variable.name === tag.name);
    return parameter && target(tag.nameRange, boundAt(code, file, parameter.variable));
  }
  return undefined;
}

/** The keys of `$facts['os']['family']`. */
function factPath(node: Node): string[] | undefined {
  if (node.type === 'Variable') return /^(?:::)?facts$/.test(node.name) ? [] : undefined;
  if (node.type !== 'Access' || node.keys[0]?.type !== 'String') return undefined;
  return factPath(node.target)?.concat(node.keys[0].value);
}

function factAt(file: SourceFile, offset: number): Target | undefined {
  let access: Access | undefined;
  walk(file.tree, (node) => {
    if (node.type === 'Access' && node.keys[0] && touches(node.keys[0], offset)) access = node;
  });
  const path = access && factPath(access);
  return path && target(access!.keys[0]!, { kind: 'fact', name: path.join('.') });
}
