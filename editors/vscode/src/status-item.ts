import { basename } from 'node:path';
import { type Disposable, languages, MarkdownString, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import { type LanguageClient, State } from 'vscode-languageclient/node';
import { DOCUMENTS } from './documents.ts';

/** The answer to `pplint/project`. */
export interface ProjectSummary {
  readonly root: string;
  readonly modulepath: readonly string[];
  /** A project's own pplint may be too old to tell. */
  readonly installable?: readonly string[];
}

/** Shows which project the active file belongs to, since a wrong root explains most surprises. */
export class StatusItem implements Disposable {
  readonly #item = window.createStatusBarItem('status', StatusBarAlignment.Right);
  readonly #listeners = [
    window.onDidChangeActiveTextEditor(() => this.#update()),
    workspace.onDidSaveTextDocument(() => this.#update()),
  ];
  readonly #onProject: (project: ProjectSummary) => void;
  #client: LanguageClient | undefined;

  constructor(onProject: (project: ProjectSummary) => void) {
    this.#onProject = onProject;
  }

  follow(client: LanguageClient): void {
    this.#client = client;
    this.#item.name = 'pplint';
    client.onDidChangeState(() => this.#update());
  }

  dispose(): void {
    for (const listener of this.#listeners) listener.dispose();
    this.#item.dispose();
  }

  async #update(): Promise<void> {
    const client = this.#client;
    const document = window.activeTextEditor?.document;
    if (!client || !document || !languages.match(DOCUMENTS, document)) return this.#item.hide();
    if (client.state === State.Starting) return this.#show('$(loading~spin) pplint', 'Starting');
    if (client.state !== State.Running) return this.#showFailure('The server has stopped.');
    try {
      const project = await client.sendRequest<ProjectSummary | null>('pplint/project', { uri: String(document.uri) });
      if (document !== window.activeTextEditor?.document) return;
      if (!project) return this.#item.hide();
      this.#show(`pplint: ${basename(project.root)}`, describe(project));
      this.#onProject(project);
    } catch (error) {
      this.#showFailure((error as Error).message);
    }
  }

  #showFailure(message: string): void {
    this.#show('$(error) pplint', message, new ThemeColor('statusBarItem.errorBackground'));
  }

  #show(text: string, tooltip: string | MarkdownString, backgroundColor?: ThemeColor): void {
    Object.assign(this.#item, { text, tooltip, backgroundColor, command: 'pplint.showLog' });
    this.#item.show();
  }
}

function describe({ root, modulepath }: ProjectSummary): MarkdownString {
  const tooltip = new MarkdownString('**Root**').appendCodeblock(root, 'text');
  tooltip.appendMarkdown('**Modulepath**').appendCodeblock(modulepath.join('\n') || '(empty)', 'text');
  return workspace.isTrusted ? tooltip : tooltip.appendText('Custom rules are off until you trust this workspace.');
}
