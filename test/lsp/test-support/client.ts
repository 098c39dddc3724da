// An editor, as far as the built server can tell.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createMessageConnection, type MessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { BUNDLE, type Folder } from '../../test-support/scratch.ts';

const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] },
  },
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
};

export const [CREATED, CHANGED, DELETED] = [1, 2, 3];

export class Client {
  readonly folder: Folder;
  readonly connection: MessageConnection;
  /** What the server sent of its own accord. */
  readonly received: { method: string; params: any }[] = []; // oxlint-disable-line typescript/no-explicit-any
  readonly texts = new Map<string, string>();
  settings = {};
  /** Which of a question's buttons the user presses, if any. */
  choice: number | undefined = 0;
  capabilities;
  readonly #pushed = new Map();
  readonly #process;
  #version = 0;

  constructor(folder: Folder) {
    this.folder = folder;
    const env = {
      ...process.env,
      HOME: `${folder.path}.home`,
      PPLINT_CACHE_DIR: `${folder.path}.home`,
      XDG_STATE_HOME: undefined,
    };
    this.#process = spawn(process.execPath, [BUNDLE, 'lsp', '--stdio'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    this.connection = createMessageConnection(this.#process.stdout, this.#process.stdin);
    this.connection.onNotification((method, params) => {
      this.received.push({ method, params });
      if (method === 'textDocument/publishDiagnostics') this.#pushed.set(this.nameOf(params.uri), params.diagnostics);
    });
    this.connection.onRequest((method, params) => {
      this.received.push({ method, params });
      if (method === 'window/showMessageRequest') return params.actions[this.choice!] ?? null;
      return method === 'workspace/configuration' ? params.items.map(() => this.settings) : null;
    });
    this.connection.listen();
  }

  static async start(folder: Folder, params = {}) {
    const client = new Client(folder);
    const workspaceFolders = [{ uri: client.uri('.'), name: 'repo' }];
    const answer = await client.request('initialize', { capabilities: CAPABILITIES, workspaceFolders, ...params });
    client.capabilities = answer.capabilities;
    client.notify('initialized', {});
    return client;
  }

  async stop() {
    await this.connection.sendRequest('shutdown');
    return this.exit();
  }

  /** Gives the exit code. */
  async exit() {
    const exited = once(this.#process, 'exit');
    await this.connection.sendNotification('exit');
    this.connection.dispose();
    return (await exited)[0];
  }

  uri(name: string) {
    return name.startsWith('untitled:') ? name : pathToFileURL(this.folder.at(name)).href;
  }

  nameOf(uri: string) {
    return uri.startsWith('file:') ? fileURLToPath(uri).slice(this.folder.path.length + 1) : uri;
  }

  request(method: string, params: object) {
    return this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object) {
    void this.connection.sendNotification(method, params);
  }

  sent(method: string) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  document(name: string) {
    return TextDocument.create('', '', 0, this.texts.get(name) ?? this.folder.read(name));
  }

  /** Opens the file, or replaces its unsaved text. */
  type(name: string, text = this.folder.read(name)) {
    const textDocument = { uri: this.uri(name), version: ++this.#version };
    if (this.texts.has(name)) this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    else this.notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId: 'puppet', text } });
    this.texts.set(name, text);
  }

  /** As an edit of a range. */
  replace(name: string, start: number, end: number, text: string) {
    const document = this.document(name);
    const range = { start: document.positionAt(start), end: document.positionAt(end) };
    const textDocument = { uri: this.uri(name), version: ++this.#version };
    this.notify('textDocument/didChange', { textDocument, contentChanges: [{ range, text }] });
    this.texts.set(name, TextDocument.applyEdits(document, [{ range, newText: text }]));
  }

  close(name: string) {
    this.texts.delete(name);
    this.notify('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  watched(type: number, ...names: string[]) {
    this.notify('workspace/didChangeWatchedFiles', { changes: names.map((name) => ({ uri: this.uri(name), type })) });
  }

  ask(feature: string, name: string, params = {}) {
    return this.request(`textDocument/${feature}`, { textDocument: { uri: this.uri(name) }, ...params });
  }

  /** Types the text, and asks with the cursor at its `‸`. */
  askAt(feature: string, name: string, marked: string, params = {}) {
    this.type(name, marked.replace('‸', ''));
    const position = this.document(name).positionAt(marked.indexOf('‸'));
    return this.ask(feature, name, { position, range: { start: position, end: position }, ...params });
  }

  /** The pushed diagnostics of every file that has any, once the server has caught up. */
  async diagnostics() {
    await this.request('pplint/idle', {});
    return Object.fromEntries([...this.#pushed].filter(([, items]) => items.length > 0));
  }

  /** The rules that the file breaks; with a severity, only those reported at that. */
  async codes(name: string, severity?: number) {
    const items = (await this.diagnostics())[name] ?? [];
    return items.filter((item) => (severity ?? item.severity) === item.severity).map(({ code }) => code);
  }

  /** `name: the text in the range` */
  show({ uri, range }) {
    return `${this.nameOf(uri)}: ${this.document(this.nameOf(uri)).getText(range)}`;
  }

  edited(name: string, edits) {
    return TextDocument.applyEdits(this.document(name), edits);
  }
}
