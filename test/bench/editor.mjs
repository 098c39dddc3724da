// Usage: npm run bench:editor -- [--server pplint.js] [--edits N] WORKSPACE FILE...
// Times the catalog findings of an edit, in a language server that has checked the whole site. Each FILE is a class's
// manifest, and gets each of two faults that only a catalog shows. Nothing is written to disk.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { createMessageConnection } from 'vscode-languageserver/node';
import { BIN, printTable } from './measure.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { server: { type: 'string', default: BIN }, edits: { type: 'string', default: '5' } },
});
const [workspace, ...files] = positionals;
if (files.length === 0) throw new Error('name a control repo, and a manifest in it that some node has');

const server = spawn(process.execPath, [options.server, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
const connection = createMessageConnection(server.stdout, server.stdin);
let onDiagnostics = () => {};
connection.onNotification('textDocument/publishDiagnostics', (params) => onDiagnostics(params));
connection.onClose(() => process.exit(2));
connection.listen();

/** In milliseconds. Processor time is of all the server's threads, and is known only on Linux. */
function now() {
  const stat = `/proc/${server.pid}/stat`;
  const [user, system] = existsSync(stat) ? readFileSync(stat, 'utf8').split(') ')[1].split(' ').slice(11, 13) : [];
  return { wall: performance.now(), processor: (Number(user) + Number(system)) * 10 };
}

const since = (start, end = now()) => ({ wall: end.wall - start.wall, processor: end.processor - start.processor });
const idle = () => connection.sendRequest('pplint/idle', {});
let version = 0;

const FAULTS = {
  'a missing resource': (title) => `notify { 'benchmark': require => Service[downcase('${title}')] }`,
  'a duplicate': (title) => `[1, 2].each |$round| { notify { downcase('${title}'): } }`,
};

async function timeEdit(uri, text, fault) {
  const title = `BENCHMARK-${++version}-FAULT`;
  const edited = text.replace(/\}\s*$/, () => `  ${fault(title)}\n}\n`);
  const start = now();
  let first;
  // A rule that sees one file cannot know the title in lower case.
  const isIt = (message) => message.includes(title.toLowerCase());
  onDiagnostics = (params) => {
    if (params.uri === uri && params.diagnostics.some(({ message }) => isIt(message))) first ??= since(start);
  };
  const change = { textDocument: { uri, version }, contentChanges: [{ text: edited }] };
  await connection.sendNotification('textDocument/didChange', change);
  await idle();
  return { first, settled: since(start) };
}

/** The median and the worst. */
function spread(times, clock) {
  if (times.includes(undefined)) return 'not found';
  const sorted = times.map((time) => Math.round(time[clock])).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]}, ${sorted.at(-1)}`;
}

const cold = now();
const workspaceFolders = [{ uri: pathToFileURL(resolve(workspace)).href, name: 'site' }];
await connection.sendRequest('initialize', { capabilities: {}, workspaceFolders });
await connection.sendNotification('initialized', {});
await idle();
const { wall, processor } = since(cold);
console.log(`Warm after ${Math.round(wall / 1000)} s, and ${Math.round(processor / 1000)} s of processor time.\n`);

const rows = [];
for (const file of files) {
  const path = resolve(workspace, file);
  const [uri, text] = [pathToFileURL(path).href, readFileSync(path, 'utf8')];
  const textDocument = { uri, languageId: 'puppet', version: ++version, text };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  await idle();
  for (const [name, fault] of Object.entries(FAULTS)) {
    const edits = [];
    while (edits.length < Number(options.edits)) edits.push(await timeEdit(uri, text, fault));
    const [first, settled] = [edits.map((edit) => edit.first), edits.map((edit) => edit.settled)];
    rows.push([
      file,
      name,
      ...[first, settled].flatMap((times) => [spread(times, 'wall'), spread(times, 'processor')]),
    ]);
  }
  await connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
  await idle();
}
printTable(
  ['Milliseconds: median, worst', 'Fault', 'The finding', 'Processor', 'Nothing left to do', 'Processor'],
  rows,
);
process.exit(0);
