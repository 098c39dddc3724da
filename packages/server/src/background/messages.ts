import type { CatalogFindings, DiskEvent, EditorEvent, SurveyStep } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';

export type ToWorker = EditorEvent;

export type FromWorker =
  | {
      readonly kind: 'closed';
      readonly path: string;
      readonly diagnostics: Diagnostic[];
      readonly fromCatalogs?: CatalogFindings | undefined;
    }
  | { readonly kind: 'disk'; readonly event: DiskEvent }
  | { readonly kind: 'progress'; readonly activity: string; readonly fraction: number }
  | (SurveyStep & { readonly kind: 'open' | 'untrusted' })
  | { readonly kind: 'notice' | 'failure'; readonly message: string }
  /** A survey has ended that knew of this many events. */
  | { readonly kind: 'done'; readonly events: number };
