// Which variable a hover is about, as plain data for the thread that evaluates.
import type { Code } from '../code.ts';
import { canonical, type Subject, type Target, withSiteBindings } from '../subject.ts';
import { subjectsOf } from '../target.ts';

export interface Place {
  readonly path: string;
  readonly start: number;
}

interface Binder extends Place {
  /** In the top scope, so a node's variable of that name hides it. */
  readonly isAtTop: boolean;
}

export interface WantedVariable {
  readonly name: string;
  /** Where the cursor is. */
  readonly seenAt: Place;
  /** Its assignments, or its parameter. With none, only an ENC can set it. */
  readonly binders: readonly Binder[];
}

/** Undefined if no evaluation gives the subject a value. */
function bindersOf(code: Code, subject: Subject, { path, start }: Place): Binder[] | undefined {
  const { project, analysis } = code;
  if (subject.kind === 'variable') return !subject.owner && project.encNodes().length > 0 ? [] : undefined;
  if (subject.kind === 'bound') {
    if (project.fileKind(subject.bindings[0].file.path) === 'plan') return undefined;
    // Of node definitions with the same body, only the first is evaluated.
    const isOfNode = subject.bindings[0].binding.scope.node.type === 'NodeDefinition';
    return (isOfNode ? withSiteBindings(code, subject) : subject).bindings.map(({ file, binding }) => ({
      path: file.path,
      start: binding.variable.start,
      isAtTop: binding.scope.node.type === 'Program' && file.dialect !== 'epp',
    }));
  }
  const isTitle = subject.kind === 'special' && (subject.name === 'title' || subject.name === 'name');
  const file = isTitle && project.fileKind(path) === 'manifest' ? project.source(path) : undefined;
  const around = file && analysis.definitions(file).findLast(({ node }) => node.start <= start && start < node.end);
  return around?.node.type === 'DefineDefinition'
    ? [{ path, start: around.node.name.start, isAtTop: false }]
    : undefined;
}

export function variableOf(code: Code, path: string, target: Target): WantedVariable | undefined {
  const seenAt = { path, start: target.start };
  const subjects = subjectsOf(target).map((subject) => canonical(code, subject));
  const all = subjects.map((subject) => bindersOf(code, subject, seenAt)).filter((it) => it !== undefined);
  return all.length > 0 ? { name: subjects[0]!.name, seenAt, binders: all.flat() } : undefined;
}
