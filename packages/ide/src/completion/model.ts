import type { Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';

// prettier-ignore
export type ProposalKind =
  | 'keyword' | 'class' | 'resourceType' | 'function' | 'dataType' | 'plan' | 'attribute' | 'value' | 'resource'
  | 'variable' | 'fact' | 'file' | 'hieraKey';

export interface Proposal {
  readonly name: string;
  readonly kind: ProposalKind;
  readonly detail?: string | undefined;
  /** What to write, if it is more than the name. */
  readonly text?: string | undefined;
  /** The same in TextMate's snippet syntax, for editors that have it. */
  readonly snippet?: string | undefined;
  /** More must follow it, for which there is another list. */
  readonly leadsOn?: boolean | undefined;
  /** What to document when the user selects it. */
  readonly entity?: Entity | undefined;
}

/** What may stand in the range, likeliest first. */
export interface Proposals extends Range {
  readonly items: readonly Proposal[];
}

export interface Completions extends Proposals {
  /** More would match, so the editor must ask again as the user types. */
  readonly isIncomplete: boolean;
}
