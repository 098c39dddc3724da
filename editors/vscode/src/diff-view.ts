import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import {
  EventEmitter,
  languages,
  ProgressLocation,
  type TextDocumentContentProvider,
  Uri,
  window,
  workspace,
} from 'vscode';

export const DIFF_SCHEME = 'pplint-diff';
const ADDRESS = Uri.from({ scheme: DIFF_SCHEME, path: '/Catalog changes' });

/** The settings that the command line has an option for. */
const OPTIONS = { facts: '--facts', enc: '--enc', configFile: '--config' };

function optionsFor(root: string): string[] {
  const settings = workspace.getConfiguration('pplint', Uri.file(root));
  const folder = workspace.getWorkspaceFolder(Uri.file(root))?.uri.fsPath ?? root;
  const modulepath = settings.get<string[]>('modulepath', []).map((path) => resolve(folder, path));
  return [
    ...Object.entries(OPTIONS).flatMap(([key, option]) =>
      settings.get(key, '') === '' ? [] : [option, resolve(folder, settings.get(key, ''))],
    ),
    ...(modulepath.length > 0 ? ['--modulepath', modulepath.join(process.platform === 'win32' ? ';' : ':')] : []),
  ];
}

/** Shows `pplint diff` for the files as they are in the editor. It loads custom rules and runs git, so it takes trust. */
export class DiffView implements TextDocumentContentProvider {
  readonly #changes = new EventEmitter<Uri>();
  readonly onDidChange = this.#changes.event;
  readonly #server: () => string;
  #text = '';

  constructor(server: () => string) {
    this.#server = server;
  }

  provideTextDocumentContent(): string {
    return this.#text;
  }

  async show(root: string | undefined): Promise<void> {
    if (root === undefined || !workspace.isTrusted) return;
    const progress = { location: ProgressLocation.Notification, title: 'Comparing catalogs', cancellable: true };
    const text = await window.withProgress(progress, (_, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      return this.#run(root, abort.signal);
    });
    if (text === undefined) return;
    this.#text = text;
    this.#changes.fire(ADDRESS);
    const document = await languages.setTextDocumentLanguage(await workspace.openTextDocument(ADDRESS), DIFF_SCHEME);
    await window.showTextDocument(document, { preview: true });
  }

  /** What it says, even of why it could not compare. Undefined if it was cancelled. */
  #run(root: string, signal: AbortSignal): Promise<string | undefined> {
    const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
    const base = workspace.getConfiguration('pplint', Uri.file(root)).get('diffBase', '');
    const args = [this.#server(), 'diff', '--unsaved', ...optionsFor(root), ...(base ? ['--', base] : [])];
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NO_COLOR: '1' };
    return new Promise((done) => {
      const child = execFile(
        process.execPath,
        args,
        { cwd: root, env, signal, maxBuffer: Infinity },
        (error, stdout, stderr) =>
          done(signal.aborted ? undefined : [stdout, stderr].filter(Boolean).join('\n') || String(error)),
      );
      const texts = Object.fromEntries(unsaved.map((document) => [document.uri.fsPath, document.getText()]));
      // It may refuse before it reads.
      child.stdin!.on('error', () => undefined).end(JSON.stringify(texts));
    });
  }
}
