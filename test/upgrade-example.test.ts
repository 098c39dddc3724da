import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import glob from 'fast-glob';
import { expect, test } from 'vitest';

const example = fileURLToPath(new URL('../examples/puppet3-repo/', import.meta.url));
const names = glob.sync('**', { cwd: example }).sort();
const original = Object.fromEntries(names.map((name) => [`/repo/${name}`, readFileSync(example + name, 'utf8')]));

const open = (files, presets) =>
  new Linter({ host: new MemoryHost(files), cwd: '/repo', ruleSet, settings: { presets } });

test('the example shows every rule that is particular to the upgrade', async () => {
  const { findings } = await open(original, ['upgrade']).check(['/repo']);
  // Like `syntax`, that rule is about no release in particular.
  const isOwn = (name) => !(name in ruleSet.presets.voxpupuli) && name !== 'ruby_syntax';
  const own = Object.keys(ruleSet.presets.upgrade).filter(isOwn);
  expect([...new Set(findings.map(({ rule }) => rule))]).toEqual(expect.arrayContaining(own));
});

test('the fixes alone upgrade it', async () => {
  const linter = open(original, ['upgrade']);
  const upgraded = { ...original };
  for (const path of (await linter.findFiles(['/repo'])).files) {
    upgraded[path] = (await linter.fix(path, { unsafe: true }))?.text ?? original[path];
  }

  expect(await open(upgraded, ['upgrade']).check(['/repo'])).toMatchObject({ findings: [], failures: [] });
  const { findings } = await open(upgraded, ['recommended']).check(['/repo']);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);

  // Puppet compiles this text. Compile it again when it changes.
  const changed = Object.entries(upgraded).filter(([path, text]) => text !== original[path]);
  const archive = changed.map(([path, text]) => `-- ${path.slice('/repo/'.length)} --\n${text}`).join('');
  await expect(archive).toMatchFileSnapshot('cases/puppet3-repo-upgraded.txt');
});

test('a construct that no longer parses is reported once, by its own rule', async () => {
  const files = { '/repo/manifests/site.pp': "node 'a' { }\nnode 'b' inherits 'a' { $c += [1] $D = 1 }\n" };
  const { findings } = await open(files, ['upgrade']).check(['/repo']);
  expect(findings.map(({ rule }) => rule)).toEqual(['node_inheritance', 'append_assignment', 'capitalized_variable']);
});
