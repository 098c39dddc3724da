// What catalogs know: a variable's values, the nodes that get a class, and a template's text.
import { basename } from 'node:path';
import { isTemplate, lenses, type ListedNode, relativePath, type WantedVariable } from '@pplint/ide';
import {
  type CancellationToken,
  type Command,
  type Location,
  LSPErrorCodes,
  MessageType,
  type Position,
  ResponseError,
  type ServerCapabilities,
  ShowMessageNotification,
} from 'vscode-languageserver';
import type { Asker } from '../background/asker.ts';
import type { Context, Subject } from '../context.ts';
import { pathOf, uriOf } from '../uris.ts';

const LIST_NODES = 'pplint.listNodes';
const RENDER = 'pplint.renderTemplate';

/** A hover waits no longer for values. */
const PATIENCE_MS = 1000;

/** Puts a text where an editor can open it for as long as the server runs, and gives its path. */
export type WriteScratch = (name: string, text: string) => string;

interface NodesAnswer {
  readonly nodes: readonly (Omit<ListedNode, 'at'> & { readonly location: Location })[];
  readonly remarks: readonly string[];
}

const refusal = (message: string): Error => new ResponseError(LSPErrorCodes.RequestFailed, message);

export class Insight {
  readonly #context: Context;
  readonly #asker: Asker;
  readonly #writeScratch: WriteScratch;
  /** By the root of each project. */
  readonly #counts = new Map<string, ReadonlyMap<string, string>>();

  constructor(context: Context, asker: Asker, writeScratch: WriteScratch) {
    this.#context = context;
    this.#asker = asker;
    this.#writeScratch = writeScratch;
  }

  serve(): ServerCapabilities {
    const context = this.#context;
    const { connection, commands } = context;
    connection.onCodeLens(
      context.handler(({ session, path, places }, { textDocument: { uri } }) => {
        const counts = this.#counts.get(session.project.root);
        return (counts ? lenses(session, path, counts) : []).map((lens) => {
          const range = places.range(path, lens);
          return { range, command: { title: lens.title, command: LIST_NODES, arguments: [uri, range.start] } };
        });
      }),
    );
    connection.onRequest('pplint/nodes', ({ uri, position }: { uri: string; position?: Position }, token) =>
      this.#nodes(uri, position, token),
    );
    connection.onRequest('pplint/render', ({ uri, node }: { uri: string; node: string }, token) =>
      this.#render(uri, node, token),
    );
    commands.set(LIST_NODES, ([uri, position], token) => this.#showNodes(uri as string, position as Position, token));
    commands.set(RENDER, ([uri, node], token) => this.#showRendered(uri, node, token));
    return { codeLensProvider: {} };
  }

  setCounts(root: string, counts: ReadonlyMap<string, string>): void {
    const { client, connection } = this.#context;
    const old = this.#counts.get(root);
    this.#counts.set(root, counts);
    const isSame = (old?.size ?? 0) === counts.size && [...counts].every(([id, words]) => old!.get(id) === words);
    if (!isSame && client.workspace?.codeLens?.refreshSupport)
      void connection.sendRequest('workspace/codeLens/refresh');
  }

  /** As Markdown. */
  async valuesOf(variable: WantedVariable, token: CancellationToken): Promise<string> {
    const { path } = variable.seenAt;
    try {
      const values = await this.#asker.ask({ kind: 'values', path, variable }, token, PATIENCE_MS);
      return values ?? 'Its values are not ready yet: hover again.';
    } catch (error) {
      if (token.isCancellationRequested) throw error;
      return `Its values are not known. ${(error as Error).message}`;
    }
  }

  /** For a client that has no command of its own. */
  actionsFor({ session, path, places }: Subject): Command[] {
    const title = 'Show the template as rendered for a node';
    return isTemplate(session, path) ? [{ title, command: RENDER, arguments: [places.uri(path)] }] : [];
  }

  async #nodes(uri: string, position: Position | undefined, token: CancellationToken): Promise<NodesAnswer> {
    const { path, places } = await this.#context.subject(pathOf(uri));
    const start = position && places.offset(path, position);
    const { nodes, remarks } = (await this.#asker.ask({ kind: 'nodes', path, start }, token))!;
    return { nodes: nodes.map(({ at, ...node }) => ({ ...node, location: places.location(at) })), remarks };
  }

  async #render(uri: string, node: string, token: CancellationToken): Promise<{ text: string }> {
    const { path } = await this.#context.subject(pathOf(uri));
    return { text: (await this.#asker.ask({ kind: 'render', path, node }, token))! };
  }

  async #showNodes(uri: string, position: Position, token: CancellationToken): Promise<NodesAnswer> {
    const answer = await this.#nodes(uri, position, token);
    const { root } = (await this.#context.subject(pathOf(uri))).session.project;
    const lines = answer.nodes.map(
      ({ name, kind, isConditional, location }) =>
        `${name} (${kind}${isConditional ? ', under a condition' : ''}) ${relativePath(root, pathOf(location.uri))}:${location.range.start.line + 1}`,
    );
    const text = [...(lines.length > 0 ? lines : ['No known node gets it.']), ...answer.remarks].join('\n');
    await this.#show('nodes.txt', `${text}\n`);
    return answer;
  }

  /** Without a file it takes the template that was opened or edited last, and without a node it asks. */
  async #showRendered(
    givenUri: unknown,
    givenNode: unknown,
    token: CancellationToken,
  ): Promise<{ text: string } | null> {
    const uri = typeof givenUri === 'string' ? givenUri : await this.#lastTemplate();
    const node = typeof givenNode === 'string' ? givenNode : await this.#pickNode(uri, token);
    if (node === undefined) return null;
    const rendered = await this.#render(uri, node, token);
    await this.#show(basename(pathOf(uri)).replace(/\.(?:erb|epp)$/, ''), rendered.text);
    return rendered;
  }

  async #lastTemplate(): Promise<string> {
    for (const path of this.#context.editor.openPaths.toReversed())
      if (isTemplate((await this.#context.subject(path)).session, path)) return uriOf(path);
    throw refusal('Open a template first.');
  }

  async #pickNode(uri: string, token: CancellationToken): Promise<string | undefined> {
    const names = (await this.#nodes(uri, undefined, token)).nodes.map(({ name }) => name);
    if (names.length === 0) throw refusal('No code is seen to render this template.');
    if (names.length === 1) return names[0];
    const choices = names.map((title) => ({ title }));
    return (await this.#context.connection.window.showInformationMessage('Render the template for', ...choices))?.title;
  }

  async #show(name: string, text: string): Promise<void> {
    const { client, connection } = this.#context;
    if (client.window?.showDocument?.support)
      await connection.window.showDocument({ uri: uriOf(this.#writeScratch(name, text)), takeFocus: true });
    else await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message: text });
  }
}
