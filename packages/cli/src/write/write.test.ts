import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolders } from '../../../../test/test-support/scratch.ts';
import { replaceFiles } from './write.ts';

const scratch = scratchFolders();
const replaceFile = async (path, before, after) => (await replaceFiles([{ path, before, after }]))[0]?.message;

test('a replaced file keeps its mode, and a link stays a link', async () => {
  const folder = scratch({ 'real/a.pp': 'old' });
  fs.chmodSync(folder.at('real/a.pp'), 0o767);
  fs.symlinkSync('real/a.pp', folder.at('link.pp'));
  expect(await replaceFile(folder.at('link.pp'), 'old', 'new')).toBeUndefined();
  expect(fs.readlinkSync(folder.at('link.pp'))).toBe('real/a.pp');
  expect(folder.read('real/a.pp')).toBe('new');
  expect(fs.statSync(folder.at('real/a.pp')).mode & 0o777).toBe(0o767);
});

test.each([
  ['is read-only', 'old', 0o444],
  ['was changed by something else', 'saved by an editor', 0o644],
])('a file that %s is left, with nothing beside it', async (cause, text, mode) => {
  const folder = scratch({ 'a.pp': text });
  fs.chmodSync(folder.at('a.pp'), mode);
  expect(await replaceFile(folder.at('a.pp'), 'old', 'new')).toContain(cause);
  expect(folder.read('a.pp')).toBe(text);
  expect(fs.readdirSync(folder.path)).toEqual(['a.pp']);
});

test('a second run that made the same change is no conflict', async () => {
  expect(await replaceFile(scratch({ 'a.pp': 'new' }).at('a.pp'), 'old', 'new')).toBeUndefined();
});
