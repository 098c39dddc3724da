// Reports a plain name that no scope in sight has set, and that is hardly a fact.
import type { Variables } from '@pplint/analysis';
import { groupBy, perObject } from '@pplint/base/collections';
import type { Variable } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { ALWAYS, type Condition } from '../logic/condition.ts';
import { placeOf } from '../values/settings.ts';
import { SET_IN_ANY_SCOPE } from '../world/facts.ts';
import { ASK, DO } from '../world/operations.ts';
import type { Frame } from './frame.ts';

export const bindingsByName = perObject(({ bindings }: Variables) =>
  groupBy([...bindings.values()], ({ name }) => name),
);

/** Where the file assigns the variable in another scope. An assignment whose value is this very read does not count. */
function setElsewhereInFile(frame: Frame, name: string, node: Variable): Location | undefined {
  if (frame.filePath !== frame.file.path) return undefined;
  const all = bindingsByName(frame.analysis.variables(frame.file)).get(name) ?? [];
  const meant = node.name.startsWith('::') ? all.filter(({ scope }) => scope.node.type === 'NodeDefinition') : all;
  if (meant.length === 0 || all.some(({ site }) => site.start <= node.start && node.end <= site.end)) return undefined;
  return frame.locate(meant[0]!.variable);
}

/** Unlike ERB, an EPP file does not see the variables of its caller. */
function setByCallerOfEpp({ file, stack }: Frame, name: string, node: Variable): Location | undefined {
  if (file.dialect !== 'epp' || node.name !== name) return undefined;
  for (let scope = stack.at(-1)?.caller; scope; scope = scope.outer) {
    const binding = scope.variables.get(name);
    if (binding) return placeOf(binding, binding.range);
  }
  return undefined;
}

/** `$::name` is meant as a fact or a parameter of the ENC, and so may a plain name be where either is not seen. */
function mayComeFromOutside(frame: Frame, { name }: Variable): boolean {
  const { policy, project } = frame;
  if (name.startsWith('::') || policy.isAlone) return true;
  const isPuppets = SET_IN_ANY_SCOPE.has(name) || project.builtins().metaparameters.has(name);
  return isPuppets || frame.ask(ASK.mayHaveUnseenEnc, undefined);
}

/** A name that is set nearby was hardly meant as a fact. */
export function suspectOutOfScope(frame: Frame, node: Variable, name: string, when: Condition): void {
  if (frame.policy.isAlone && frame.hasParent) return;
  const elsewhere = setElsewhereInFile(frame, name, node) ?? setByCallerOfEpp(frame, name, node);
  if (!elsewhere && mayComeFromOutside(frame, node)) return;
  const detail = { kind: 'unknownVariable', name, className: '', problem: 'notInScope', elsewhere } as const;
  const proof = elsewhere ? 'named' : 'doubtful';
  frame.ask(DO.suspect, { at: frame.locate(node), detail, when, reach: ALWAYS, proof });
}
