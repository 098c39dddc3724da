import { type EditorEvent, type Folder, toAbsolute } from '@pplint/ide';
import {
  DidChangeConfigurationNotification,
  DidChangeWorkspaceFoldersNotification,
  type InitializeParams,
} from 'vscode-languageserver';
import type { Context } from './context.ts';
import { pathOf } from './uris.ts';

/** Settings come from people, so one of the wrong type counts as not set. */
function folderWith(path: string, settings: unknown): Folder {
  const { configFile, modulepath, enc, facts, checkClosedFiles } = (settings ?? {}) as Record<string, unknown>;
  const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
  const directories = [modulepath].flat().filter(isText);
  return {
    path,
    configFile: isText(configFile) ? configFile : undefined,
    modulepath: directories.length > 0 ? directories : undefined,
    enc: isText(enc) ? enc : undefined,
    facts: isText(facts) ? facts : undefined,
    checkClosedFiles: checkClosedFiles !== false,
  };
}

/** Follows the workspace folders and their settings. Gives what to call once the client takes requests. */
export function followFolders(
  context: Context,
  params: InitializeParams,
  apply: (event: EditorEvent) => void,
): () => void {
  const { connection, client } = context;
  let uris = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? []].flat();
  /** For a client that cannot be asked. */
  let given: unknown = params.initializationOptions;

  const read = async (): Promise<void> => {
    const scopes = uris.filter((uri) => uri.startsWith('file:'));
    const items = [...scopes, undefined].map((scopeUri) => ({ scopeUri, section: 'pplint' }));
    const answers: unknown[] = client.workspace?.configuration
      ? await connection.workspace.getConfiguration(items).catch(() => [])
      : [];
    const settings = (index: number): object => ({ ...(given as object), ...(answers?.[index] as object) });
    apply({
      kind: 'folders',
      folders: scopes.map((uri, index) => folderWith(pathOf(uri), settings(index))),
      others: folderWith(toAbsolute('/'), settings(scopes.length)),
    });
  };
  const update = (): void => {
    context.configured = context.configured.then(read).catch((error) => context.logFailure(error));
  };

  connection.onDidChangeConfiguration(({ settings }) => {
    given = settings?.pplint ?? given;
    update();
  });
  return () => {
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: 'pplint' });
    }
    // Directly, since the library's own event exists only if the client has announced it.
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
      const removed = new Set(event.removed.map(({ uri }) => pathOf(uri)));
      uris = [...uris.filter((uri) => !removed.has(pathOf(uri))), ...event.added.map(({ uri }) => uri)];
      update();
    });
    update();
  };
}
