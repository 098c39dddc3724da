import { expect, test } from 'vitest';
import { findingsOf } from '../findings.ts';
import { open, SCRATCH } from '../test-support/cursor.ts';
import { fixAll, quickFixes } from './index.ts';

async function act(example, title) {
  const { session, path, offset, apply } = await open(example);
  const actions = quickFixes(session, path, { start: offset, end: offset }, findingsOf({ session }, path));
  const action = actions.find((one) => title.test(one.title));
  return action && apply(action);
}

const ADD = /^Add the missing/;
const IGNORE = /^Ignore double_quoted_strings/;

test.each([
  ['notice("‸a")\n', /quot/i, "notice('a')\n"],
  ['include web::ser‸vre\n', /web::server/, 'include web::server\n'],
  ["web::v‸host { 'a': }\n", ADD, "web::vhost { 'a':\n  docroot => '',\n}\n"],
  ["web::v‸host { 'a': }\r\n", ADD, "web::vhost { 'a':\r\n  docroot => '',\r\n}\r\n"],
  ["web::v‸host { 'a': tag => 'b' }\n", ADD, "web::vhost { 'a': tag => 'b', docroot => '' }\n"],
  [
    "web::v‸host { 'a': # note\n  tag => 'b'\n}\n",
    ADD,
    "web::vhost { 'a': # note\n  docroot => '',\n  tag     => 'b'\n}\n",
  ],
  ['notice("‸a")\n', IGNORE, 'notice("a") # lint:ignore:double_quoted_strings\n'],
  ['notice("‸a") # why\n', IGNORE, 'notice("a") # lint:ignore:double_quoted_strings why\n'],
  [
    'notice("‸a", \'b\nc\')\n',
    IGNORE,
    '# lint:ignore:double_quoted_strings\nnotice("a", \'b\nc\')\n# lint:endignore\n',
  ],
])('%j: %s', async (example, title, expected) => {
  expect(await act(example, title)).toEqual({ [SCRATCH]: expected });
});

test('what is ignored is no longer reported', async () => {
  for (const example of ['notice("‸a") # why\n', 'notice("‸a", \'b\nc\')\n', 'notice("‸a", @(E))\n  b\n  E\n']) {
    const { session, path } = await open(`${(await act(example, IGNORE))[SCRATCH]}‸`);
    expect(findingsOf({ session }, path).filter(({ rule }) => /^(?:syntax|double_quoted)/.test(rule))).toEqual([]);
  }
});

test.each([
  ['include web::ca‸che::disk', { 'site/web/manifests/cache/disk.pp': 'class web::cache::disk {\n}\n' }],
  [
    "web::po‸ol { 'a': size => 1, tag => 'b' }",
    { 'site/web/manifests/pool.pp': 'define web::pool (\n  $size,\n) {\n}\n' },
  ],
  ['include absent::ca‸che', undefined],
  ['include vendored::ca‸che', undefined],
  ['include web::ser‸ver', undefined],
])('creates for %j', async (example, expected) => {
  expect(await act(example, /^Create/)).toEqual(expected);
});

test.each([
  ['include web::ser‸ver', ADD],
  ["web::v‸host { 'a': * => $all }", ADD],
  ['$a = = ‸1', /^Ignore/],
])('%j is not offered %s', async (example, title) => {
  expect(await act(example, title)).toBeUndefined();
});

test('fixing all takes the safe fixes, and leaves installed modules alone', async () => {
  const own = await open('‸notice("a", "b")\ninclude web::servre\n');
  expect(own.apply(fixAll(own.session, own.path))).toEqual({ [SCRATCH]: "notice('a', 'b')\ninclude web::servre\n" });
  expect(fixAll(own.session, '/repo/modules/vendored/manifests/init.pp')).toBeUndefined();
});

test('creating a class answers its finding, so that an editor lists it before ignoring', async () => {
  const { session, path, offset } = await open('include web::ca‸che::disk');
  const [first] = quickFixes(session, path, { start: offset, end: offset }, findingsOf({ session }, path));
  expect(first).toMatchObject({ title: expect.stringMatching(/^Create/), finding: { rule: 'unknown_class' } });
});
