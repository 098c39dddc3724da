import type { EditorEvent, SurveyStep } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';

export type ToWorker = EditorEvent;

export type FromWorker =
  /** What catalogs show of an open file, which had this text. */
  | (SurveyStep & { readonly kind: 'open'; readonly text: string })
  | { readonly kind: 'closed'; readonly path: string; readonly diagnostics: Diagnostic[] }
  | { readonly kind: 'progress'; readonly activity: string; readonly fraction: number }
  | (SurveyStep & { readonly kind: 'untrusted' })
  | { readonly kind: 'notice' | 'failure'; readonly message: string }
  /** A survey has ended that knew of this many events. */
  | { readonly kind: 'done'; readonly events: number };
