import { formatting, Refusal } from '@pplint/ide';
import {
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type Range,
  type ServerCapabilities,
  type TextEdit,
} from 'vscode-languageserver';
import type { Context, Subject } from '../context.ts';

/** The project's settings decide, and not the editor's tab size, or CI would disagree. */
function editsFor({ session, path, places, configurationError }: Subject, range?: Range): TextEdit[] {
  if (configurationError !== undefined) throw new Refusal(configurationError);
  // Formatting runs on every save, and the command line leaves these alone too.
  if (!session.isOwn(path)) return [];
  const edits = formatting(session, path, session.settingsFor(path), range && places.offsets(path, range));
  return edits.map((edit) => ({ range: places.range(path, edit), newText: edit.text }));
}

export function serveFormatting(context: Context): ServerCapabilities {
  const { connection, client } = context;
  const sparedAt = new WeakMap<object, number>();
  /** The protocol does not say whether a save asks, or the user. Whoever asks again for the same text means it. */
  const isSpared = (path: string): boolean => {
    const document = context.documents.get(path);
    if (!document || sparedAt.get(document) === document.version || !context.renamedTexts.holds(path)) return false;
    sparedAt.set(document, document.version);
    return true;
  };
  connection.onDocumentFormatting(context.handler((subject) => (isSpared(subject.path) ? [] : editsFor(subject))));
  connection.onDocumentRangeFormatting(context.handler((subject, { range }) => editsFor(subject, range)));
  return {
    documentFormattingProvider: !client.textDocument?.formatting?.dynamicRegistration || undefined,
    documentRangeFormattingProvider: !client.textDocument?.rangeFormatting?.dynamicRegistration || undefined,
  };
}

/** Where the client allows it, only for manifests: otherwise pplint would compete with the user's YAML formatter. */
export function registerFormatting({ connection, client }: Context): void {
  const options = { documentSelector: [{ language: 'puppet' }, { pattern: '**/*.pp' }] };
  if (client.textDocument?.formatting?.dynamicRegistration)
    void connection.client.register(DocumentFormattingRequest.type, options);
  if (client.textDocument?.rangeFormatting?.dynamicRegistration)
    void connection.client.register(DocumentRangeFormattingRequest.type, options);
}
