import type { Finding } from '@pplint/linter';
import type { CatalogFindings } from './findings.ts';

export type SurveyStep =
  /** With `isUrgent`, the user is waiting for the next steps. */
  | { readonly kind: 'progress'; readonly activity: string; readonly fraction: number; readonly isUrgent?: boolean }
  /** All findings of a closed file. Unless `isFinal`, those from catalogs are yet to come. */
  | {
      readonly kind: 'closed';
      readonly path: string;
      readonly findings: readonly Finding[];
      readonly fromCatalogs?: CatalogFindings | undefined;
      readonly isFinal: boolean;
    }
  /** Only those from catalogs, since the editor has the others already. Unless `isFinal`, they are just some of them. */
  | (CatalogFindings & { readonly kind: 'open'; readonly path: string; readonly isFinal: boolean })
  /** Who gets each class and defined type that is open, in the project there. Empty if it has no nodes or roles. */
  | { readonly kind: 'counts'; readonly root: string; readonly counts: ReadonlyMap<string, string> }
  /** The `pplint.yaml` there has custom rules that wait for the user's trust. */
  | { readonly kind: 'untrusted'; readonly directory: string }
  | { readonly kind: 'notice' | 'failure'; readonly message: string };
