// Which assumptions one project needs.
import { type Assumption, ASSUMPTION_NAMES, type AssumptionName } from './assumptions.ts';
import { hieraAssumptions } from './hiera/unseen.ts';
import type { Project } from './project-interface.ts';
import type { Site } from './site.ts';

const OF_ENC = 'no ENC gives classes their parameters, or a node more than its role';

/** @internal */
export function assumptionsOf(
  site: Site,
  project: () => Project,
): Pick<Project, 'assumptions' | 'assumption' | 'isConfirmed'> {
  const ofHiera = site.files.inputs.lazy(() => hieraAssumptions(site, project().hiera));
  const isConfirmed = (name: AssumptionName): boolean => site.options.assume?.includes(name) ?? false;
  const assumption = (name: AssumptionName): Assumption => ({
    name,
    message: name === 'enc' ? OF_ENC : ofHiera()[name].join(', and '),
    isConfirmed: isConfirmed(name),
  });
  const isNeeded = (name: AssumptionName): boolean =>
    name === 'enc' ? project().entryPoints().mayHaveUnseenEnc() : ofHiera()[name].length > 0;
  return { assumptions: () => ASSUMPTION_NAMES.filter(isNeeded).map(assumption), assumption, isConfirmed };
}
