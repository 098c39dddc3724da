import { mkdtempSync, realpathSync, rmSync, watchFile, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { installMark } from '@pplint/project';
import { defineCommand } from '../command.ts';
import { trustStore } from '../trust-store.ts';
import { version } from '../version.ts';

/** An editor watches only its own folders. This polls, since the store may not exist yet. */
const onInstall = (listener: () => void): void =>
  void watchFile(installMark(), { persistent: false, interval: 1000 }, (now, before) => {
    if (now.mtimeMs !== before.mtimeMs) listener();
  });

let scratch: string | undefined;

/** Only the user can read it. Each text has a folder of its own, so that an editor never shows an earlier one. */
function writeScratch(name: string, text: string): string {
  if (scratch === undefined) {
    scratch = mkdtempSync(join(tmpdir(), 'pplint-'));
    process.once('exit', () => rmSync(scratch!, { recursive: true, force: true }));
  }
  const path = join(mkdtempSync(join(scratch, 'view-')), name);
  writeFileSync(path, text, { mode: 0o400 });
  return path;
}

export default defineCommand({
  description: 'An editor starts this, and speaks the Language Server Protocol to it. See docs/editors.md.',
  options: {
    stdio: { help: 'Use standard input and output (the default, and the only way)' },
    clientProcessId: { value: 'PID', help: 'End when this process does' },
  },
  async run() {
    // The server's second thread runs this same command.
    const thread = { script: realpathSync(process.argv[1]!), argv: ['lsp'] };
    if (isMainThread) (await import('@pplint/server')).serve({ version, thread, trustStore, writeScratch, onInstall });
    else await import('@pplint/server/worker');
    return 0 as const;
  },
});
