import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { forgeOf, release, serve } from '../test-support/forge.mjs';
import { NO_PROXIES, site, storeOf } from '../test-support/installs.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const folder = scratchFolders();
const PROFILE = 'site/profile/manifests/init.pp';

test('a running server notices an install, and navigates within the store', async () => {
  const forge = await serve(
    forgeOf([
      release('acme-clock', '1.0.0', { 'manifests/init.pp': 'class clock {\n  include tick\n}\n' }),
      release('acme-tick', '1.0.0', { 'manifests/init.pp': 'class tick {}\n' }),
    ]),
  );
  onTestFinished(forge.close);
  const repo = folder(site("mod 'acme/clock', '1.0.0'\nmod 'acme/tick', '1.0.0'"));
  const client = await Client.start(repo);
  onTestFinished(() => client.stop());
  const installable = async () => (await client.request('pplint/project', { uri: client.uri(PROFILE) })).installable;
  client.type(PROFILE);
  expect([await client.codes(PROFILE, 1), await installable()]).toEqual([[], ['clock', 'tick']]);

  await repo.pplint(['install', '--forge', forge.url], { env: NO_PROXIES });
  await expect.poll(() => client.codes(PROFILE, 1), { timeout: 30_000 }).toEqual(['unknown_parameter']);
  expect(await installable()).toEqual([]);

  const path = `${storeOf(repo)}/forge/acme-clock-1.0.0/manifests/init.pp`;
  const textDocument = {
    uri: pathToFileURL(path).href,
    languageId: 'puppet',
    version: 1,
    text: fs.readFileSync(path, 'utf8'),
  };
  client.notify('textDocument/didOpen', { textDocument });
  const found = await client.request('textDocument/definition', { textDocument, position: { line: 1, character: 12 } });
  expect(JSON.stringify(found)).toContain('acme-tick-1.0.0/manifests/init.pp');
  expect(Object.keys(await client.diagnostics()).filter((name) => name.includes('acme-'))).toEqual([]);
});
