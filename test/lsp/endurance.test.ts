import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dialectOf, parse } from '@pplint/grammar';
import fastGlob from 'fast-glob';
import { afterAll, expect, test } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { diceOf } from '../test-support/dice.ts';
import { ROOT, scratchFolders } from '../test-support/scratch.ts';
import { CHANGED, Client, CREATED, DELETED } from './test-support/client.ts';

const scratch = scratchFolders();
const EXAMPLE = `${ROOT}/examples/control-repo`;
const SEVERITIES = ['error', 'warning', 'info'];

const clients: Client[] = [];
afterAll(() => Promise.all(clients.map((client) => client.stop())));

async function start(files) {
  const client = await Client.start(scratch(files));
  clients.push(client);
  return client;
}

test.concurrent('manifests can be typed token by token', async () => {
  const files = Object.fromEntries(
    fastGlob.sync('**', { cwd: EXAMPLE }).map((name) => [name, readFileSync(`${EXAMPLE}/${name}`, 'utf8')]),
  );
  const client = await start(files);
  const answered = { completion: 0, hover: 0 };
  for (const name of Object.keys(files).filter((file) => /^site\/nginx\/.*pp$|profile\/manifests\/site/.test(file))) {
    client.type(name, '');
    let typed = 0;
    for (const { end } of parse(files[name], dialectOf(name)).tokens) {
      client.replace(name, typed, typed, files[name].slice(typed, end));
      const position = client.document(name).positionAt((typed = end));
      const [completion, hover] = await Promise.all(
        ['completion', 'hover', 'signatureHelp'].map((feature) => client.ask(feature, name, { position })),
      );
      answered.completion += Number(completion?.items.length > 0);
      answered.hover += Number(hover !== null);
    }
  }
  await client.diagnostics();
  expect(client.sent('window/logMessage').filter(({ type }) => type === 1)).toEqual([]);
  expect(answered.completion).toBeGreaterThan(100);
  expect(answered.hover).toBeGreaterThan(40);
});

const LINES = [
  "  service { 'httpd': }",
  "  file { '/etc/web.conf': }",
  '  include web::extra',
  "  web::vhost { 'shop': }",
  "  class { 'web::server': port => 'a' }",
  '  notice("😀 $web::extra::size")',
  "  notify { 'n': require => Package['none'] }",
];
const CREATABLE = {
  ...SITE,
  'site/web/manifests/extra.pp': "class web::extra ($size) {\n  service { 'httpd': }\n}\n",
  'site/role/manifests/other.pp': 'class role::other {\n  include profile::web\n  include web::extra\n}\n',
  'data/nodes/b.yaml': 'web::extra::sise: 1\nweb::server::port: 0\n',
  'modules/absent/manifests/init.pp': 'class absent {}\n',
};

test.concurrent('after random edits, creations and deletions the diagnostics are those of a fresh run', async () => {
  const client = await start(SITE);
  const { folder } = client;
  const { below, pick } = diceOf(2);
  const names = Object.keys(CREATABLE).filter((name) => /\.(e?pp|yaml)$/.test(name));

  const edit = (name) => {
    if (!client.texts.has(name)) client.type(name);
    const text = client.texts.get(name);
    const at = Math.max(0, text.lastIndexOf('\n}'));
    const lineStart = text.lastIndexOf('\n', below(text.length + 1)) + 1;
    if (below(6) > 0 && name.includes('manifests/')) client.replace(name, at, at, `\n${pick(LINES)}`);
    else client.replace(name, lineStart, text.indexOf('\n', lineStart) + 1 || text.length, '');
  };
  const save = (name) => {
    folder.write({ [name]: client.texts.get(name) });
    client.watched(CHANGED, name);
  };

  for (let step = 1; step <= 60; step++) {
    const name = pick(names);
    const choice = below(10);
    if (!existsSync(folder.at(name))) {
      folder.write({ [name]: CREATABLE[name] });
      client.watched(CREATED, name);
    } else if (choice < 6) {
      if (!name.startsWith('modules/')) edit(name);
    } else {
      if (client.texts.has(name) && choice < 8) save(name);
      if (client.texts.has(name)) client.close(name);
      if (choice === 9) {
        rmSync(folder.at(name));
        client.watched(DELETED, name);
      }
    }
    if (step % 20 > 0) continue;

    // On unsaved text the other places of a fault count as findings. Once it is saved, they are hints.
    [...client.texts.keys()].forEach(save);
    const shown = Object.entries(await client.diagnostics()).flatMap(([path, items]) =>
      items
        .filter(({ severity }) => severity <= SEVERITIES.length)
        .map(
          ({ range, severity, code, message }) =>
            `${path}:${range.start.line + 1} ${SEVERITIES[severity - 1]} ${code} ${message.split('\n')[0]}`,
        ),
    );
    const fresh = JSON.parse((await folder.pplint('--format json --no-cache')).stdout);
    expect(shown.sort()).toEqual(
      fresh.map(({ path, line, severity, rule, message }) => `${path}:${line} ${severity} ${rule} ${message}`).sort(),
    );
    expect(shown.length).toBeGreaterThan(2);
  }
});
