// What a team has told puppet-lint, and how its code is laid out, as settings for a new pplint.yaml.
import { readPuppetLintSettings, type Settings } from '@pplint/linter';
import { joinPath, MemoryHost, relativePath } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { openLinter } from '../open.ts';
import { printNotice } from '../terminal.ts';
import type { Changes } from './changes.ts';
import { configText, toIgnorePattern } from './config.ts';
import { HOOK_FILE, hooksIn } from './hook.ts';
import { prevailingLayout } from './indent.ts';
import { foldersFromHome, type Layout } from './layout.ts';

const MAX_SAMPLES = 300;

/** Those of pre-commit's hook for puppet-lint, as the lines of an rc file. */
function hookFlags(text: string): string {
  const hook = hooksIn(text).find(({ id, entry }) => /\bpuppet-lint\b/.test(`${id} ${entry}`));
  const words = [...String(hook?.entry ?? '').split(/\s+/), ...[hook?.args ?? []].flat().map(String)];
  return words
    .filter((word) => word !== '--fix' && word !== '-f')
    .map((word) => (word.startsWith('-') ? `\n${word}` : ` ${word}`))
    .join('');
}

/** A pattern for a folder, as one for that subfolder of it. One that lies elsewhere is dropped. */
function within(subfolder: string, pattern: string): string[] {
  const [, not = '', path] = /^(!?)(\/.*)/.exec(pattern) ?? [];
  if (subfolder === '.' || path === undefined) return [pattern];
  return path.startsWith(`/${subfolder}/`) ? [not + path.slice(subfolder.length + 1)] : [];
}

async function measureLayout({ home }: Layout, settings: Settings, changes: Changes): Promise<Settings> {
  const { files } = await openLinter({ 'no-config': true }, settings).findFiles([home]);
  const manifests = files.filter((path) => path.endsWith('.pp'));
  const stride = Math.ceil(manifests.length / MAX_SAMPLES);
  return prevailingLayout(manifests.filter((_, index) => index % stride === 0).map((path) => changes.textOf(path)));
}

export async function teamConfig(layout: Layout, changes: Changes): Promise<string> {
  const ruleNames = ruleSet.rules.map(({ name }) => name);
  const folders = foldersFromHome(layout);
  const textIn = (folder: string, name: string): string => changes.textOf(joinPath(folder, name));
  const folder =
    folders.find((each) => textIn(each, '.puppet-lint.rc') || textIn(each, 'Rakefile').includes('PuppetLint')) ??
    layout.home;
  const configFile = joinPath(folder, `the arguments in ${HOOK_FILE}`);
  const host = new MemoryHost({ [configFile]: hookFlags(textIn(layout.top, HOOK_FILE)) }, changes.host);
  const { settings, output, notices } = readPuppetLintSettings(host, folder, ruleNames, { configFile });
  notices.forEach(printNotice);
  if (Object.keys(output).length > 0) {
    printNotice(
      'pplint.yaml has no key for how findings are printed; give such flags to pplint, or keep them in a .puppet-lint.rc beside it',
    );
  }

  const gemfiles = folders.map((each) => textIn(each, 'Gemfile')).join('\n');
  const usesPlugins = /^[^#\n]*voxpupuli-(puppet-lint-plugins|test)\b/m.test(gemfiles);
  const exclude = [...(settings.leftOutByRake ?? []), ...(settings.ignorePaths ?? []).map(toIgnorePattern)];
  return configText(
    {
      ...(await measureLayout(layout, settings, changes)),
      ...settings,
      presets: usesPlugins ? ['voxpupuli', 'recommended'] : ['recommended'],
      exclude: exclude.flatMap((pattern) => within(relativePath(folder, layout.home), pattern)),
    },
    ruleNames,
  );
}
