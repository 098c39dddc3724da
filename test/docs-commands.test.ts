// Runs the commands of the manual, each block in a fresh clone of the example. A `console` block also shows what they print.
import fs from 'node:fs';
import { delimiter } from 'node:path';
import { escapeRegex } from '@pplint/base/escaping';
import fastGlob from 'fast-glob';
import { afterAll, expect, test } from 'vitest';
import { forgeOf, release, serve } from './test-support/forge.mjs';
import { commit, git, NO_PROXIES } from './test-support/installs.ts';
import { BUNDLE, scratchFolders } from './test-support/scratch.ts';

const folder = scratchFolders();
const POSTGRESQL = { 'manifests/server.pp': 'class postgresql::server {}\n' };
const forge = await serve(
  forgeOf([
    release('puppetlabs-stdlib', '9.6.0'),
    release('puppetlabs-stdlib', '9.7.0'),
    release('puppetlabs-postgresql', '10.3.0', POSTGRESQL, { 'puppetlabs/stdlib': '>= 9.0.0 < 10.0.0' }),
  ]),
);
afterAll(forge.close);

const programs = folder({
  pplint: `#!/bin/sh\nexec '${process.execPath}' '${BUNDLE}' "$@"\n`,
  // Graphviz is not needed to see that pplint's side of the pipe works.
  dot: '#!/bin/sh\ngrep digraph\n',
});
for (const name of ['pplint', 'dot']) fs.chmodSync(programs.at(name), 0o755);

/** Where a page's commands are run, if not at the top of examples/control-repo. */
const PLACES = {
  'docs/upgrade.md': { example: 'puppet3-repo' },
  'docs/reference-docs.md': { subfolder: 'site/nginx' },
};

async function shellFor(page) {
  const { example = 'control-repo', subfolder = '.' } = PLACES[page] ?? {};
  const repo = folder();
  fs.cpSync(`examples/${example}`, repo.path, { recursive: true });
  await commit(repo);
  for (const words of ['tag v1.4', 'switch -qc topic']) await git(repo, words);
  const home = `${repo.path}.home`;
  const env = {
    ...NO_PROXIES,
    PATH: programs.path + delimiter + process.env.PATH,
    HOME: home,
    PPLINT_CACHE_DIR: home,
    PPLINT_FORGE: forge.url,
  };
  return (command) => repo.run('sh', ['-c', `cd ${subfolder} && ${command}`], { env });
}

const blocksOf = (language) =>
  fastGlob.sync(['README.md', 'docs/*.md', '!docs/rules.md']).flatMap((page) => {
    const fences = fs.readFileSync(page, 'utf8').matchAll(new RegExp(`^\`{3}${language}\\n([^]*?)^\`{3}`, 'gm'));
    return Array.from(fences, ([, text]) => ({ page, text, first: text.split('\n')[0] }));
  });

const RUNS_PPLINT = /(?:^|\| )pplint\b/m;

test.each(blocksOf('sh').filter(({ text }) => RUNS_PPLINT.test(text)))('$page: $first', async ({ page, text }) => {
  const run = await shellFor(page);
  for (const command of text.split('\n').filter((line) => RUNS_PPLINT.test(line))) {
    const { code, stderr } = await run(command);
    // The example has faults, so 1 is an answer too.
    expect([0, 1], `${command}\n${stderr}`).toContain(code);
  }
});

/** A line of `…` stands for any lines. */
const patternOf = (shown) => new RegExp(`^${shown.split(/^…\n/m).map(escapeRegex).join('(?:.*\\n)*')}$`);

test.each(blocksOf('console'))('$page shows what `$first` prints', async ({ page, text }) => {
  const run = await shellFor(page);
  const steps = [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)];
  expect(steps).not.toEqual([]);
  for (const [, command, shown] of steps) {
    const { code, stdout, stderr } = await run(command);
    expect([0, 1], `${command}\n${stderr}`).toContain(code);
    if (!patternOf(shown).test(stdout)) expect(stdout).toBe(shown);
  }
});
