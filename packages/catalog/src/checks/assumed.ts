// What becomes of a fault that may rest on an assumption. A second evaluation, which makes none, tells whether it does.
import type { AssumptionName } from '@pplint/project';
import type { Catalog, Fault } from '../model.ts';
import type { World } from '../world/world.ts';

/** A wrong value is shown in the data only where it is known to come from there. */
function identityOf(fault: Fault): string {
  const { path, start } = fault.kind === 'parameterType' ? fault.usedAt : fault.at;
  return `${path} ${start} ${fault.kind === 'parameterType' ? fault.name : ''}`;
}

const isOfAbsentValue = (fault: Fault): boolean =>
  (fault.kind === 'missingParameter' && fault.signature.kind !== 'class') ||
  (fault.kind === 'parameterType' && fault.mismatch.isAbsent === true);

/** Whether the assumptions are too shaky here for a warning. */
function isFarFetched({ start }: World, fault: Fault, names: ReadonlySet<AssumptionName>): boolean {
  // Private data is often merged into the hashes that are seen.
  if (isOfAbsentValue(fault) && (names.has('private_data') || names.has('hiera_backend'))) return true;
  // A role that the site's own classification gives to no node has its data under other roles, or on another server.
  const isUnused = start.role !== undefined && start.hasUnknownCallers === true && !start.isByUnseenEnc;
  return isUnused && [...names].some((name) => name !== 'enc');
}

/** A fault is proven only if it also stands without what is assumed. One that is likely comes with those on its chain. */
export function weighAssumed(world: World, fault: Fault, withoutAssumptions: () => Catalog | undefined): Fault | [] {
  const { project, policy, start, assumed } = world;
  if (policy.unseen !== 'assumed') return fault;
  const names = new Set(fault.proven ? [...assumed.values()].flat() : fault.assumptions.map(({ name }) => name));
  if (fault.proven && !project.isConfirmed('enc') && project.entryPoints().mayHaveUnseenEnc(start)) names.add('enc');
  const isShaky = isFarFetched(world, fault, names);
  if (names.size === 0 || (!fault.proven && !isShaky)) return fault;

  const others = withoutAssumptions()?.faults(fault.kind) ?? [];
  const same = others.filter((other) => identityOf(other) === identityOf(fault));
  if (same.some(({ proven }) => proven || !fault.proven)) return { ...fault, assumptions: [] };
  if (isShaky && same.length === 0) return [];
  return { ...fault, proven: false, assumptions: [...names].sort().map(project.assumption) };
}
