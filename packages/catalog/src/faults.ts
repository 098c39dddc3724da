import type { Location } from '@pplint/project';
import { causesOf } from './causes.ts';
import type { Resource } from './declare/resource.ts';
import type { Evaluation } from './evaluation.ts';
import { ALWAYS, type Condition, NEVER, not } from './logic/conditions.ts';
import { describeAnswers, describeCondition, type Labeller } from './logic/describe.ts';
import { findWitness, type Witness } from './logic/proof.ts';
import type { Declaration, Fault, FaultDetail } from './model.ts';
import { type Container, containersAround } from './scope.ts';
import { printReference } from './values/print.ts';
import { Unknown, type Value } from './values/value.ts';

/** Something that is a fault if its condition can hold. That is judged at the end, when every `fail()` is known. */
export interface Suspect {
  readonly kind: Fault['kind'];
  readonly at: Location;
  readonly when: Condition;
  /** Under which the code at fault runs at all. */
  readonly reach: Condition;
  readonly within: Container;
  /** Called only if it is reported. */
  readonly detail: () => FaultDetail;
  /**
   * `evident`: it follows from the text of one body, so it is proven wherever that can run. `doubtful`: something unseen
   * could avert it. `named`: Hiera lacks something, which counts only for values of facts that the code names.
   */
  readonly proof?: 'evident' | 'doubtful' | 'named' | undefined;
  /** The other side, where it has one. */
  readonly also?: Container | undefined;
  /** The value at fault, which may have been passed from afar. */
  readonly value?: Value;
}

/** Records a fault of the code being evaluated. */
export function suspect(
  run: Evaluation,
  at: Location,
  detail: FaultDetail,
  when: Condition = run.path,
  proof?: Suspect['proof'],
  value: Value = 'name' in detail ? detail.name : undefined,
): void {
  if (when === NEVER) return;
  run.suspects.push({
    kind: detail.kind,
    at,
    when,
    reach: run.path,
    within: run.within,
    detail: () => detail,
    proof,
    value,
  });
}

export function labeller(run: Evaluation): Labeller {
  return ({ label }) => {
    if (typeof label !== 'object') return typeof label === 'string' ? label : label();
    const code = (run.project.text(label.path)?.text.slice(label.start, label.end) ?? '').replaceAll(/\s+/g, ' ');
    return code.length > 60 ? `${code.slice(0, 59)}…` : code;
  };
}

export function chainOf(run: Evaluation, within: Container): string[] {
  return [...containersAround(within)].reverse().flatMap(({ kind, name, resource }) => {
    if (kind === 'class') return [name];
    return kind === 'define' ? [printReference(name, resource!.title, labeller(run))] : [];
  });
}

export function declarationOf(run: Evaluation, resource: Resource): Declaration {
  const reference = printReference(resource.type.name, resource.title, labeller(run));
  return { at: resource.at, chain: chainOf(run, resource.declaredBy), reference };
}

/** Whether the node can be taken to have such facts. One that is named, or matched by a regex, has its own, and they are not ours to choose. */
function plausibility(
  run: Evaluation,
  { answers, strength }: Witness,
  isOfData: boolean,
): 'proven' | 'likely' | 'idle' {
  const { start } = run;
  const facts = answers
    .map(({ atom }) => atom.subject.fact!)
    .filter(({ name }) => run.facts.at(name) instanceof Unknown);
  if (facts.length === 0) return 'proven';
  // A higher level may override the value for every node that there is.
  if (isOfData)
    return answers.some(({ atom, holds }) => !holds && atom.subject.fact!.selectsData) ? 'likely' : 'proven';
  // The default of a table of addresses or host names is there for what should not happen.
  if (strength === 'unlisted' && facts.some(({ group }) => group !== 'os')) return 'idle';
  const custom = facts.filter(({ group }) => group === 'custom');
  const isNamed = start.hostname !== undefined;
  // Data for a role or a site belongs with the classes that those nodes get, which only the default node can be.
  const isFree = start.entryPoint.kind === 'node' && !isNamed && !start.patterns;
  if (start.isImplied || (custom.some(({ selectsData }) => selectsData) && (!isFree || strength === 'assumed')))
    return 'idle';
  // Other node definitions may take all the names of a domain.
  const needsDomain =
    start.entryPoint.kind === 'node' && !start.isAnyNode && facts.some(({ name }) => name.endsWith('.domain'));
  // A class that was only skimmed may refuse these facts.
  return run.shared || isNamed || start.patterns || needsDomain ? 'likely' : 'proven';
}

const DATA_FAULTS: readonly Fault['kind'][] = ['parameterType', 'interpolation', 'refusedLookup'];

/** Undefined if it is too unlikely to mention. */
function weigh(run: Evaluation, candidate: Suspect): { proven: boolean; witness: Witness } | undefined {
  const { when, reach, proof, kind, at, within, also = within } = candidate;
  const { conditions, alive } = run;
  if (run.isPart && proof !== 'evident' && (also !== within || within.name !== run.start.entryPoint.name))
    return undefined;
  const mayBeOnServer = proof === 'named' && run.project.hiera.signsOfMoreData().length > 0;
  const isDoubtful = proof === 'doubtful' || run.hasAssumed || mayBeOnServer;
  const isFirm = proof === 'evident' || !isDoubtful;
  const isInevitable = conditions.implies(reach, when);
  const witness = findWitness(conditions, conditions.forCertain(when), alive);
  const isOfData = DATA_FAULTS.includes(kind) && !/\.e?pp$/.test(at.path);
  // All other facts end in fail(), so it does not matter which the node has.
  const isUnavoidable = conditions.implies(alive, when);
  const likelihood = witness && plausibility(run, witness, isOfData || proof === 'evident' || isUnavoidable);
  if (likelihood === 'idle') return undefined;
  if (witness?.strength === 'named' || (witness?.strength === 'opposite' && proof !== 'named')) {
    return { proven: isFirm && likelihood === 'proven', witness };
  }
  if (!isInevitable) {
    // A module need not work on the systems that it does not list.
    const counts = witness && proof !== 'named' && (witness.strength === 'assumed' || !run.start.isAlone);
    return counts ? { proven: false, witness } : undefined;
  }
  if (run.failures.some((failure) => conditions.implies(when, failure.when))) return undefined;
  const possible = witness ?? findWitness(conditions, not(conditions.forCertain(not(when))), alive);
  if (!possible || plausibility(run, possible, proof === 'evident') === 'idle') return undefined;
  return { proven: proof === 'evident', witness: possible };
}

/** The facts that were found, or where it takes more than facts, the whole condition. */
function describeWhen(run: Evaluation, { when }: Suspect, { answers }: Witness): string | undefined {
  const { conditions } = run;
  if (when === ALWAYS) return undefined;
  if (conditions.forCertain(when) === NEVER) return describeCondition(conditions, when, labeller(run));
  return describeAnswers(answers, labeller(run)) || undefined;
}

/** The suspects that hold up, one for each place. */
export function judge(run: Evaluation, suspects: readonly Suspect[]): Fault[] {
  const faults = new Map<string, Fault>();
  for (const candidate of suspects) {
    const { at, within, also } = candidate;
    const place = `${at.start} ${at.path}`;
    if (faults.get(place)?.proven) continue;
    const verdict = weigh(run, candidate);
    if (!verdict || (faults.has(place) && !verdict.proven)) continue;
    const containers = [...containersAround(within), ...containersAround(also)];
    const paths = containers.flatMap(({ definedAt }) => definedAt?.path ?? []);
    faults.set(place, {
      ...candidate.detail(),
      at,
      chain: chainOf(run, within),
      proven: verdict.proven,
      when: describeWhen(run, candidate, verdict.witness),
      causes: (also ? [within, also] : [within]).map((side) => causesOf(run, side, candidate.value)),
      involves: [...new Set([run.start.entryPoint.path, ...paths])],
    });
  }
  return [...faults.values()];
}
