// What a search of all files concluded outlives edits that do not bear on it, and no others.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Linter } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { diceOf } from './test-support/dice.ts';

const ASKER = 'modules/asker/manifests/init.pp';
const OTHERS = ['modules/one/manifests/init.pp', 'modules/two/manifests/init.pp'];

let root;
let evaluated;

const counter = {
  name: 'counter',
  checkCatalog: ({ catalog }) => evaluated.push(catalog.entryPoint.name),
};
const counting = {
  ...ruleSet,
  rules: [...ruleSet.rules, counter],
  presets: { ...ruleSet.presets, recommended: { ...ruleSet.presets.recommended, counter: 'warning' } },
};
const linter = () => new Linter({ host: diskHost, cwd: root, ruleSet: counting });

function put(name, text) {
  fs.mkdirSync(dirname(join(root, name)), { recursive: true });
  fs.writeFileSync(join(root, name), text);
}

const putOther = (index, body) => put(OTHERS[index], `class ${OTHERS[index].split('/')[1]} { ${body} }\n`);

async function check(using, cache) {
  evaluated = [];
  const { findings } = await using.check([root], { cache });
  return findings.filter(({ rule }) => rule !== 'documentation').map(({ rule, severity }) => `${severity} ${rule}`);
}

beforeEach(() => {
  const scratch = toAbsolute(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'pplint-search-'))));
  root = `${scratch}/repo`;
  vi.stubEnv('PPLINT_CACHE_DIR', `${scratch}/cache`);
  put('environment.conf', '');
  put(ASKER, "class asker { notify { 'a': require => File['/srv/app/main.conf'] } }\n");
  OTHERS.forEach((_, index) => putOther(index, ''));
});

afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(dirname(root), { recursive: true });
});

const STRAY = ['warning unresolved_reference'];

test.each(['on disk', 'in memory'])(
  'a cache %s redoes a catalog only when the answer to its search changes',
  async (place) => {
    const longLived = linter();
    const again = () => {
      longLived.inputs.refresh();
      return place === 'on disk' ? check(linter(), true) : check(longLived, false);
    };
    expect(await again()).toEqual(STRAY);

    for (const [index, body, findings, redone] of [
      [0, "notify { 'unrelated': }", STRAY, ['one']],
      [1, "file { '/srv/app/main.conf': }", [], ['asker', 'two']],
      [1, "file { '/srv/app/main.conf': ensure => file }", [], ['two']],
      [0, '', [], ['one']],
      [1, '', STRAY, ['asker', 'two']],
      [0, 'file { "/srv/app/${trusted[certname]}.conf": }', [], ['asker', 'one']],
      [0, '', STRAY, ['asker', 'one']],
    ]) {
      putOther(index, body);
      expect([await again(), evaluated], body).toEqual([findings, redone]);
    }
  },
);

test('a suggestion follows the names that other files define, and nothing else in them', async () => {
  put(ASKER, 'class asker { include one::extre }\n');
  const helpOf = async () => {
    evaluated = [];
    const { findings } = await linter().check([root], { cache: true });
    return findings.find(({ rule }) => rule === 'unknown_class').help;
  };
  put('modules/one/manifests/extra.pp', 'class one::extra {}\n');
  expect(await helpOf()).toBe("did you mean 'one::extra'?");
  put('modules/one/manifests/extra.pp', 'class one::extra { notice(1) }\n');
  expect([await helpOf(), evaluated]).toEqual(["did you mean 'one::extra'?", ['one::extra']]);
  put('modules/one/manifests/extra.pp', 'class one::extras {}\n');
  expect(await helpOf()).not.toBe("did you mean 'one::extra'?");
});

test('cached, long-lived and fresh runs agree while titles and overrides come and go', async () => {
  put(
    'modules/asker/manifests/mode.pp',
    "class asker::mode { service { 'a': ensure => present } include one::extra }\n",
  );
  const bodies = [
    '',
    "file { '/srv/app/main.conf': }",
    "file { '/srv/app/mian.conf': }",
    'file { "/srv/${trusted[certname]}": }',
    "notice('app/main.conf')",
    'Service <| |> { ensure => running }',
    'Service <| |> { enable => true }',
    '\n  class extra { }\n',
  ];
  const { below, pick } = diceOf(7);
  const longLived = linter();
  const outcomes = new Set();
  for (let step = 0; step < 40; step++) {
    putOther(below(2), pick(bodies));
    longLived.inputs.refresh();
    const fresh = await check(linter(), false);
    expect(await check(linter(), true), `cached, step ${step}`).toEqual(fresh);
    expect(await check(longLived, false), `long-lived, step ${step}`).toEqual(fresh);
    outcomes.add(fresh.join());
  }
  expect(outcomes.size).toBeGreaterThan(2);
});
