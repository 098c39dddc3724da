import type { CatalogFindings, DiskEvent, EditorEvent, NodeList, SurveyStep, WantedVariable } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';

export type Question = { readonly path: string } & (
  | { readonly kind: 'values'; readonly variable: WantedVariable }
  | { readonly kind: 'nodes'; readonly start: number | undefined }
  | { readonly kind: 'render'; readonly node: string }
);

export interface Answers {
  readonly values: string;
  readonly nodes: NodeList;
  readonly render: string;
}

/** Without a question: nobody waits for that answer any more. */
export interface Inquiry {
  readonly kind: 'inquiry';
  readonly id: number;
  readonly question?: Question;
}

/** Unless `isFinal`, a fuller one may follow. */
export interface Reply {
  readonly kind: 'reply';
  readonly id: number;
  readonly isFinal: boolean;
  readonly answer?: Answers[keyof Answers];
  readonly error?: string;
}

export type ToWorker = EditorEvent | Inquiry;

export type FromWorker =
  | {
      readonly kind: 'closed';
      readonly path: string;
      readonly diagnostics: Diagnostic[];
      readonly fromCatalogs?: CatalogFindings | undefined;
    }
  | { readonly kind: 'disk'; readonly event: DiskEvent }
  | { readonly kind: 'progress'; readonly activity: string; readonly fraction: number }
  | (SurveyStep & { readonly kind: 'open' | 'untrusted' | 'counts' })
  | Reply
  | { readonly kind: 'notice' | 'failure'; readonly message: string }
  /** A survey has ended that knew of this many events. */
  | { readonly kind: 'done'; readonly events: number };
