// Speaks the Language Server Protocol, and turns each request into a call of `ide`.
// It must not know Puppet: whatever needs a tree or a project belongs in `ide`.
import { Console } from 'node:console';
import { Editor, type EditorEvent, summaryOf } from '@pplint/ide';
import {
  type Connection,
  ErrorCodes,
  type InitializeParams,
  ResponseError,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { Background, type Thread } from './background/background.ts';
import { Context } from './context.ts';
import { Diagnostics } from './diagnostics.ts';
import { Documents } from './documents.ts';
import { serveCompletion } from './features/completion.ts';
import { serveEdits } from './features/edits.ts';
import { registerFormatting, serveFormatting } from './features/formatting.ts';
import { Insight, type WriteScratch } from './features/insight.ts';
import { serveNavigation } from './features/navigation.ts';
import { serveStructure } from './features/structure.ts';
import { followFolders } from './folders.ts';
import { connect } from './lifecycle.ts';
import { trustSeeker, type TrustStore } from './trust.ts';

export type { TrustStore };

interface ServerOptions {
  readonly version: string;
  readonly thread: Thread;
  readonly trustStore: TrustStore;
  readonly writeScratch: WriteScratch;
  /** Calls the listener after each `pplint install` that changes the store. */
  readonly onInstall: (listener: () => void) => void;
}

/** Serves on standard input and output, and ends the process when the client is done. */
export function serve(options: ServerOptions): void {
  // Standard output carries the protocol, and a custom rule may print.
  globalThis.console = new Console(process.stderr);
  const connection = connect();
  connection.onInitialize((params) => ({
    serverInfo: { name: 'pplint', version: options.version },
    capabilities: initialize(connection, params, options),
  }));
  connection.listen();
}

function initialize(
  connection: Connection,
  params: InitializeParams,
  { thread, trustStore, writeScratch, onInstall }: ServerOptions,
): ServerCapabilities {
  const context = new Context(connection, params.capabilities, new Editor());
  process.on('unhandledRejection', (error) => context.logFailure(error));

  const diagnostics = new Diagnostics(context);
  const background = new Background(connection, (result) => {
    if (result.kind === 'open') diagnostics.setCatalogFindings(result.path, result, result.isFinal);
    else if (result.kind === 'closed') diagnostics.setClosed(result.path, result.diagnostics, result.fromCatalogs);
    else if (result.kind === 'disk') documents.diskChanged(result.event);
    else if (result.kind === 'counts') insight.setCounts(result.root, result.counts);
    else context.seekTrust(result.directory);
  });
  const insight = new Insight(context, background.asker, writeScratch);
  const apply = (event: EditorEvent): void => {
    context.editor.apply(event);
    background.send(event);
    diagnostics.projectChanged();
  };
  context.seekTrust = trustSeeker(context, params.initializationOptions?.trusted, trustStore, apply);
  const startFolders = followFolders(context, params, apply);
  const documents = new Documents(context, diagnostics, apply);
  connection.onInitialized(() => {
    startFolders();
    documents.start();
    registerFormatting(context);
    background.start(thread);
    onInstall(() => apply({ kind: 'tree' }));
  });

  connection.onExecuteCommand(({ command, arguments: given }, token) => {
    const run = context.commands.get(command);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    return run(given ?? [], token);
  });
  connection.onRequest('pplint/project', ({ uri }: { uri: string }, token) =>
    context.answer(uri, token, ({ session: { project }, path }) =>
      project.fileKind(path) ? summaryOf(project) : null,
    ),
  );
  connection.onRequest('pplint/idle', async () => {
    await context.configured;
    await background.idle();
    await diagnostics.flush(context.editor.openPaths);
    return null;
  });

  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    ...serveNavigation(context, insight),
    ...serveCompletion(context, params.initializationOptions?.suggestCommand),
    ...serveStructure(context),
    ...serveEdits(context, diagnostics, insight),
    ...serveFormatting(context),
    ...insight.serve(),
    executeCommandProvider: { commands: [...context.commands.keys()] },
  };
}
