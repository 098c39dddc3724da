import { setImmediate as nextTurn } from 'node:timers/promises';
import { commands, type ExtensionContext, window, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { DIFF_SCHEME, DiffView } from './diff-view.ts';
import { DOCUMENTS } from './documents.ts';
import { findServer } from './find-server.ts';
import { InsightView } from './insight-view.ts';
import { Installer } from './installer.ts';
import { StatusItem } from './status-item.ts';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel('pplint', { log: true });
  const server = (): string =>
    findServer({
      isTrusted: workspace.isTrusted,
      configured: workspace.getConfiguration('pplint').get('path', ''),
      folders: (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
      bundled: context.asAbsolutePath('dist/server/pplint.js'),
    });
  const installer = new Installer(server);
  const diffView = new DiffView(server);
  const insightView = new InsightView(() => client!);
  let activeRoot: string | undefined;
  const root = (): string | undefined => activeRoot ?? workspace.workspaceFolders?.[0]?.uri.fsPath;
  const status = new StatusItem((project) => {
    activeRoot = project.root;
    void installer.notice(project);
  });

  const start = async (): Promise<void> => {
    // The client shows an error for a request that was made in the very turn in which it stops.
    await nextTurn();
    // A server that has crashed or hangs cannot be stopped politely, and that is when people restart it.
    await client?.dispose().catch((error: unknown) => log.warn(String(error)));
    const module = server();
    log.info(`Starting ${module}`);
    client = new LanguageClient(
      'pplint',
      { module, args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENTS,
        outputChannel: log,
        initializationOptions: { trusted: workspace.isTrusted, suggestCommand: 'editor.action.triggerSuggest' },
        middleware: { executeCommand: (command, args, next) => insightView.run(command, args) ?? next(command, args) },
        synchronize: { configurationSection: 'pplint' },
      },
    );
    status.follow(client);
    await client.start();
  };

  // One at a time, or two quick restarts would leave two servers.
  let started = Promise.resolve();
  const restart = (): Promise<void> =>
    (started = started.then(start).catch((error: unknown) => log.error(String(error))));

  context.subscriptions.push(
    log,
    status,
    insightView,
    commands.registerCommand('pplint.restart', restart),
    commands.registerCommand('pplint.install', () => installer.install(root())),
    commands.registerCommand('pplint.diff', () => diffView.show(root())),
    workspace.registerTextDocumentContentProvider(DIFF_SCHEME, diffView),
    commands.registerCommand('pplint.showLog', () => log.show()),
    commands.registerCommand('pplint.fixAll', () =>
      commands.executeCommand('editor.action.sourceAction', { kind: 'source.fixAll.pplint', apply: 'first' }),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('pplint.path') && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await client?.dispose();
}
