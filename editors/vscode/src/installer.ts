import { basename } from 'node:path';
import { ConfigurationTarget, ProcessExecution, Task, tasks, TaskScope, Uri, window, workspace } from 'vscode';
import type { ProjectSummary } from './status-item.ts';

const MAX_NAMED = 3;
const [INSTALL, NEVER] = ['Install', "Don't Ask Again"];

/** Runs `pplint install`, and offers to. A Puppetfile names the servers to ask, so both take trust. */
export class Installer {
  readonly #server: () => string;
  readonly #offered = new Set<string>();

  constructor(server: () => string) {
    this.#server = server;
  }

  /** Call with the project of the active file. Each module is offered once in a session. */
  async notice({ root, installable = [] }: ProjectSummary): Promise<void> {
    const settings = workspace.getConfiguration('pplint', Uri.file(root));
    const news = installable.map((name) => `${root}/${name}`).filter((key) => !this.#offered.has(key));
    if (news.length === 0 || !workspace.isTrusted || !settings.get('offerInstall')) return;
    for (const key of news) this.#offered.add(key);
    const more = installable.length - MAX_NAMED;
    const names = installable.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
    // A message may hold links, which brackets would make of a name.
    const message = `Modules of ${basename(root)} are missing, so their uses are not checked: ${names}.`.replace(
      /[[\]]/g,
      '',
    );
    const answer = await window.showInformationMessage(
      `${message} Install them in pplint's own store?`,
      INSTALL,
      NEVER,
    );
    if (answer === INSTALL) await this.install(root);
    else if (answer === NEVER) await settings.update('offerInstall', false, ConfigurationTarget.Global);
  }

  /** In a terminal, where progress shows and ssh can ask for a passphrase. The server notices the result by itself. */
  async install(root: string | undefined): Promise<void> {
    if (root === undefined || !workspace.isTrusted) return;
    const options = { cwd: root, env: { ELECTRON_RUN_AS_NODE: '1' } };
    const execution = new ProcessExecution(process.execPath, [this.#server(), 'install'], options);
    const scope = workspace.getWorkspaceFolder(Uri.file(root)) ?? TaskScope.Workspace;
    await tasks.executeTask(new Task({ type: 'pplint' }, scope, 'install', 'pplint', execution, []));
  }
}
