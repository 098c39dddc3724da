// What pplint takes for granted about the parts of a site that are not in the repository.
import { hieraAssumptions } from './hiera/unseen.ts';
import type { Project } from './model.ts';
import type { Site } from './site.ts';

export const ASSUMPTION_NAMES = ['private_data', 'hiera_backend', 'hiera_config', 'no_hiera_data', 'enc'] as const;

export type AssumptionName = (typeof ASSUMPTION_NAMES)[number];

/** A finding that rests on one is a warning, until `assume` in `pplint.yaml` confirms it. */
export interface Assumption {
  readonly name: AssumptionName;
  /** A clause that can follow "assuming that". */
  readonly message: string;
  readonly isConfirmed: boolean;
}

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
