import type { EditorEvent } from '@pplint/ide';
import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Context } from './context.ts';
import type { Diagnostics } from './diagnostics.ts';
import { pathOf } from './uris.ts';

const IRRELEVANT = /\/\.git\//;

/** Follows open documents and the disk. Gives what to call once the client takes requests. */
export function followDocuments(
  context: Context,
  diagnostics: Diagnostics,
  apply: (event: EditorEvent) => void,
): () => void {
  const { connection, client, documents } = context;
  const canWatch = client.workspace?.didChangeWatchedFiles?.dynamicRegistration;
  const edited = (path: string, document: TextDocument): void => {
    documents.set(path, document);
    apply({ kind: 'text', path, text: document.getText() });
    diagnostics.edited(path);
  };
  // Without a watcher, opening or saving a file is the best sign that others have changed.
  const lookAround = (): void => void (canWatch || apply({ kind: 'tree' }));

  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    lookAround();
    edited(pathOf(uri), TextDocument.create(uri, languageId, version, text));
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const path = pathOf(uri);
    const document = documents.get(path);
    if (document) edited(path, TextDocument.update(document, contentChanges, version));
  });
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    lookAround();
    apply({ kind: 'written', paths: [pathOf(uri)] });
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    const path = pathOf(uri);
    documents.delete(path);
    apply({ kind: 'text', path, text: undefined });
    diagnostics.closed(path, uri);
  });
  connection.onDidChangeWatchedFiles(({ changes: all }) => {
    const changes = all.filter(({ uri }) => !IRRELEVANT.test(uri));
    if (changes.some(({ type }) => type !== FileChangeType.Changed)) apply({ kind: 'tree' });
    else if (changes.length > 0) apply({ kind: 'written', paths: changes.map(({ uri }) => pathOf(uri)) });
  });

  return () => {
    // Any file can be a template or a source, and a deleted folder is reported by its name alone.
    if (canWatch)
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
  };
}
