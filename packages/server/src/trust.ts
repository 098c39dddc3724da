import { type EditorEvent, isInside } from '@pplint/ide';
import { MessageType, ShowMessageRequest } from 'vscode-languageserver';
import type { Context } from './context.ts';

/** The user's earlier answers, by folder. They are kept where no repository can put one. */
export interface TrustStore {
  /** Undefined if the user has not said. */
  answerFor(directory: string): boolean | undefined;
  remember(directory: string, isTrusted: boolean): Promise<void>;
}

const [TRUST, REFUSE] = [{ title: 'Trust this folder' }, { title: 'Do not trust it' }];

/**
 * Gives what to call with the folder of a `pplint.yaml` whose custom rules wait for trust. `byEditor` is the editor's
 * own verdict on its workspace, if it has one. Settings have no say, since a repository can bring its own.
 */
export function trustSeeker(
  context: Context,
  byEditor: unknown,
  store: TrustStore,
  apply: (event: EditorEvent) => void,
): (directory: string) => void {
  const considered = new Set<string>();

  const ask = async (directory: string): Promise<void> => {
    const answer = await context.connection.sendRequest(ShowMessageRequest.type, {
      type: MessageType.Warning,
      message: `pplint: ${JSON.stringify(directory)} has custom rules, which are code that would run with your rights. Do you trust this folder?`,
      actions: [TRUST, REFUSE],
    });
    if (answer?.title === TRUST.title) apply({ kind: 'trust', directory });
    if (answer) await store.remember(directory, answer.title === TRUST.title);
  };

  return (directory) => {
    if (byEditor === false || considered.has(directory)) return;
    considered.add(directory);
    const isOfWorkspace = context.editor.folders.some(
      ({ path }) => isInside(path, directory) || isInside(directory, path),
    );
    const answer = byEditor === true && isOfWorkspace ? true : store.answerFor(directory);
    if (answer) apply({ kind: 'trust', directory });
    else if (answer === undefined) ask(directory).catch((error: unknown) => context.logFailure(error));
  };
}
