import { expect, test } from 'vitest';
import { scratchFolders } from '../../../test/test-support/scratch.ts';
import { findServer } from './find-server.ts';

const scratch = scratchFolders();
const OWN = 'node_modules/pplint/dist/pplint.js';
const [bare, withOwn] = [scratch(), scratch({ [OWN]: '' })];

test.each([
  [true, '', [bare], 'bundled'],
  [true, '', [bare, withOwn], withOwn.at(OWN)],
  [true, 'tools/pplint.js', [withOwn], withOwn.at('tools/pplint.js')],
  [false, 'tools/pplint.js', [withOwn], 'bundled'],
])('trusted: %s, setting: %j (%#)', (isTrusted, configured, folders, expected) => {
  expect(findServer({ isTrusted, configured, folders: folders.map(({ path }) => path), bundled: 'bundled' })).toBe(
    expected,
  );
});
