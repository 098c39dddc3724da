// What pplint takes for granted about the parts of a site that are not in the repository.

export const ASSUMPTION_NAMES = ['private_data', 'hiera_backend', 'hiera_config', 'no_hiera_data', 'enc'] as const;

export type AssumptionName = (typeof ASSUMPTION_NAMES)[number];

/** A finding that rests on one is a warning, until `assume` in `pplint.yaml` confirms it. */
export interface Assumption {
  readonly name: AssumptionName;
  /** A clause that can follow "assuming that". */
  readonly message: string;
  readonly isConfirmed: boolean;
}
