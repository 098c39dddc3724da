// VS Code in a browser: code-server with the packed extension, and Chromium to drive it.
import { execFileSync, spawn } from 'node:child_process';
import { chromium, type Locator, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { type Folder, ROOT } from '../../test/test-support/scratch.ts';

const ADDRESS = '127.0.0.1:8123';
const ATTEMPTS = 8;
const PATIENCE = { timeout: 12_000 };

const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editor.enablePreview': false,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'problems.defaultViewMode': 'table',
};

export class VsCode {
  page!: Page;
  readonly #stops: (() => unknown)[] = [];

  /** `home` takes the editor's own files. The workspace starts out untrusted. */
  async start(home: Folder, ...roots: Folder[]) {
    home.write({
      'data/User/settings.json': JSON.stringify(SETTINGS),
      'roots.code-workspace': JSON.stringify({ folders: roots.map(({ path }) => ({ path })) }),
    });
    const query = roots.length > 1 ? { workspace: home.at('roots.code-workspace') } : { folder: roots[0].path };
    const env = {
      // code-server runs the first node on PATH, and needs its own.
      PATH: `${process.env.PPLINT_EDITORS}/code-server/bin:${process.env.PATH}`,
      HOME: home.path,
      XDG_CONFIG_HOME: home.path,
      XDG_DATA_HOME: home.path,
      EXTENSIONS_GALLERY: '{}',
    };
    const folders = ['--user-data-dir', home.at('data'), '--extensions-dir', home.at('extensions')];
    execFileSync('code-server', [...folders, '--install-extension', `${ROOT}/pplint.vsix`], { env });
    const options = [
      '--auth',
      'none',
      '--bind-addr',
      ADDRESS,
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    const server = spawn('code-server', [...folders, ...options], { env, detached: true, stdio: 'ignore' });
    this.#stops.push(() => process.kill(-server.pid!, 'SIGKILL'));

    const browser = await chromium.launch({
      executablePath: '/usr/bin/chromium',
      args: ['--disable-gpu', '--disable-quic'],
    });
    this.#stops.push(() => browser.close());
    this.page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
    this.page.setDefaultTimeout(120_000);
    await this.retry(() => this.page.goto(`http://${ADDRESS}/?${new URLSearchParams(query)}`), 60);
    // The window takes keys long before it has finished starting, and the count of problems is among the last parts to come.
    await this.find('[id="status.problems"]').waitFor({ timeout: 480_000 });
  }

  async stop() {
    for (const stop of this.#stops.reverse()) await stop();
  }

  /** A busy editor drops keystrokes, and gives up on slow providers. The action must be safe to repeat. */
  async retry(action: () => Promise<unknown>, attempts = ATTEMPTS) {
    for (let left = attempts - 1; left > 0; left--) {
      try {
        return await action();
      } catch {
        await this.page.keyboard.press('Escape');
        await this.page.waitForTimeout(1000);
      }
    }
    return action();
  }

  find(selector: string, hasText?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText }).first();
  }

  /** For use inside `retry`. */
  see(selector: string, hasText?: string | RegExp) {
    return this.find(selector, hasText).waitFor(PATIENCE);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async #pick(query: string, row: string | RegExp) {
    await this.press('F1');
    await this.find('.quick-input-widget input').fill(query, PATIENCE);
    await this.find('.quick-input-list .monaco-list-row', row).click(PATIENCE);
  }

  command(title: string) {
    return this.retry(() => this.#pick(`>${title}`, title));
  }

  /** Opens the file with the cursor there. */
  goTo(name: string, line: number, column: number) {
    const base = name.split('/').at(-1)!;
    return this.retry(async () => {
      await this.#pick(`${name}:${line}:${column}`, base);
      await this.see(`.tab.active[data-resource-name="${base}"]`);
      await this.see('[id="status.editor.selection"]', `Ln ${line}, Col ${column}`);
    });
  }

  async save() {
    await this.retry(async () => {
      await this.press('Control+S');
      await this.see('.tab.active:not(.dirty)');
    });
  }

  async expectErrors(count: number) {
    await expect.poll(() => this.page.locator('.editor-instance .squiggly-error').count()).toBe(count);
  }

  /** The rows of the Problems panel, which must be open and tall enough, as `file.pp:line rule`. */
  problems() {
    return this.page.locator('.markers-table-container .monaco-list-row').evaluateAll((rows) =>
      rows
        .map((row) => {
          const text = (selector: string) => row.querySelector(selector)?.textContent ?? '';
          const [line] = /\d+/.exec(text('.file-position')) ?? [];
          return `${text('.file-label')
            .split(/\/| • /)
            .at(-1)}:${line} ${/\(?(\w+)\)?$/.exec(text('.code .code-label'))?.[1]}`;
        })
        .sort(),
    );
  }

  /** Of the whole window, or of the top of the editor. */
  async screenshot(name: string, height?: number) {
    const editor = height && (await this.find('.part.editor').boundingBox());
    const clip = editor ? { ...editor, height } : undefined;
    await this.page.screenshot({ path: `${ROOT}/editors/test/screenshots/${name}.png`, clip });
  }
}
