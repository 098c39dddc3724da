import {
  type CancellationToken,
  type Disposable,
  EventEmitter,
  type QuickPickItem,
  Range,
  type TextDocumentContentProvider,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { LanguageClient, Location, Position } from 'vscode-languageclient/node';

const SCHEME = 'pplint-render';
/** How long typing must pause before a template is rendered again. */
const QUIET_MS = 500;

/** The answer to `pplint/nodes`. */
interface Nodes {
  readonly nodes: readonly {
    readonly name: string;
    readonly kind: string;
    readonly isConditional: boolean;
    readonly location: Location;
  }[];
  readonly remarks: readonly string[];
}

/** Lists the nodes that get a class, and shows a template as rendered for one. That view follows every edit. */
export class InsightView implements TextDocumentContentProvider, Disposable {
  readonly #changes = new EventEmitter<Uri>();
  readonly onDidChange = this.#changes.event;
  readonly #client: () => LanguageClient;
  readonly #listeners = [
    workspace.registerTextDocumentContentProvider(SCHEME, this),
    workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === 'file' && this.#renderAgain()),
    window.onDidChangeVisibleTextEditors(() => this.#renderAgain()),
  ];
  #later: NodeJS.Timeout | undefined;

  constructor(client: () => LanguageClient) {
    this.#client = client;
  }

  dispose(): void {
    clearTimeout(this.#later);
    for (const listener of this.#listeners) listener.dispose();
  }

  /** Takes over those of the server's commands for which VS Code has better means. Undefined for any other. */
  run(command: string, [uri, position]: readonly unknown[]): Promise<void> | undefined {
    if (command === 'pplint.listNodes') return this.#listNodes(String(uri), position as Position);
    if (command === 'pplint.renderTemplate') return this.#render(String(uri ?? window.activeTextEditor?.document.uri));
    return undefined;
  }

  async provideTextDocumentContent({ query }: Uri, token: CancellationToken): Promise<string> {
    return (await this.#client().sendRequest<{ text: string }>('pplint/render', JSON.parse(query), token)).text;
  }

  async #listNodes(uri: string, position: Position): Promise<void> {
    const picked = await this.#pick({ uri, position }, 'The nodes and roles that get it');
    if (!picked) return;
    const { line, character } = picked.location.range.start;
    const selection = new Range(line, character, line, character);
    await window.showTextDocument(Uri.parse(picked.location.uri), { selection });
  }

  async #render(uri: string): Promise<void> {
    const node = (await this.#pick({ uri }, 'Render the template for'))?.name;
    if (node === undefined) return;
    const name = Uri.parse(uri).path.replace(/^.*\/|\.(?:erb|epp)$/g, '');
    const path = `/${node.replaceAll('/', '')}/${name}`;
    const address = Uri.from({ scheme: SCHEME, path, query: JSON.stringify({ uri, node }) });
    await window.showTextDocument(address, { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  async #pick(about: { uri: string; position?: Position }, title: string): Promise<Nodes['nodes'][number] | undefined> {
    const { nodes, remarks } = await this.#client().sendRequest<Nodes>('pplint/nodes', about);
    const placeHolder = [...(nodes.length === 0 ? ['No known node gets it.'] : []), ...remarks].join(' ');
    // In a label, `$(name)` would be an icon.
    const items = nodes.map((node): QuickPickItem & { node: typeof node } => ({
      label: node.name.replaceAll('$(', '\\$('),
      description: node.isConditional ? `${node.kind}, under a condition` : node.kind,
      node,
    }));
    return (await window.showQuickPick(items, { title, placeHolder }))?.node;
  }

  #renderAgain(): void {
    clearTimeout(this.#later);
    this.#later = setTimeout(() => {
      for (const { document } of window.visibleTextEditors)
        if (document.uri.scheme === SCHEME) this.#changes.fire(document.uri);
    }, QUIET_MS);
  }
}
