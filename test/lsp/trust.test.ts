import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const scratch = scratchFolders();
const [TRUST, REFUSE] = [0, 1];
const SITE = 'manifests/site.pp';

/** Its rule leaves a file `ran` beside itself as soon as it is loaded. */
const withRule = (folder = '') => ({
  [`${folder}pplint.yaml`]: 'custom_rules: [rule.cjs]\n',
  [`${folder}rule.cjs`]: `require('fs').writeFileSync(__dirname + '/ran', '');
    module.exports = { name: 'house', create: ({ report }) => ({ Call: (at) => report({ at, message: 'a call' }) }) };`,
});

async function visit(folder, { choice, settings = {}, file = SITE, ...params } = {}) {
  const client = Object.assign(await Client.start(folder, params), { choice, settings });
  client.type(file, "notice('a')\n");
  // The first wait ends with the question, and the second with what follows from the answer.
  await client.diagnostics();
  const isReported = (await client.codes(file)).includes('house');
  await client.stop();
  return { asked: client.sent('window/showMessageRequest').length, isReported };
}

describe.concurrent('custom rules in an editor', { timeout: 60_000 }, () => {
  test.each([
    ['yes', TRUST, true, 0],
    ['no', REFUSE, false, 0],
    ['nothing', undefined, false, 1],
  ])('when the user says %s', async (_, choice, isReported, askedAgain) => {
    const folder = scratch({ [SITE]: '', ...withRule() });
    expect(await visit(folder, { choice })).toEqual({ asked: 1, isReported });
    expect(await visit(folder)).toEqual({ asked: askedAgain, isReported });
    expect(fs.existsSync(folder.at('ran'))).toBe(isReported);
  });

  test("a workspace's settings grant nothing", async () => {
    const folder = scratch({ [SITE]: '', ...withRule() });
    expect(await visit(folder, { settings: { trusted: true } })).toEqual({ asked: 1, isReported: false });
  });

  test("the editor's trust is for its workspace alone", async () => {
    const folder = scratch({ [`ours/${SITE}`]: '', [`theirs/${SITE}`]: '', ...withRule('theirs/') });
    const params = {
      initializationOptions: { trusted: true },
      workspaceFolders: [{ uri: `file://${folder.at('ours')}` }],
    };
    expect(await visit(folder, { ...params, file: `theirs/${SITE}` })).toEqual({ asked: 1, isReported: false });
  });

  test("an installed module's never run", async () => {
    const file = 'modules/web/manifests/init.pp';
    const folder = scratch({ Puppetfile: "mod 'a-web'\n", [file]: '', ...withRule('modules/web/') });
    expect(await visit(folder, { initializationOptions: { trusted: true }, file })).toEqual({
      asked: 0,
      isReported: false,
    });
    expect(fs.existsSync(folder.at('modules/web/ran'))).toBe(false);
  });
});
