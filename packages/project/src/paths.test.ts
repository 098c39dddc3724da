import { win32 } from 'node:path';
import { expect, test } from 'vitest';
import { Inputs, MemoryHost, Workspace } from './index.ts';
import { isInside, joinPath, parentOf, relativePath, toAbsolute, upwardFrom } from './paths.ts';

test.each([
  ['site\\role', 'c:\\repo', 'C:/repo/site/role'],
  ['..\\é b/c\\', 'C:\\repo', 'C:/é b/c'],
  ['d:\\modules', 'C:\\repo', 'D:/modules'],
  ['\\modules', 'C:/repo', 'C:/modules'],
  ['a.pp', '\\\\server\\share\\repo', '//server/share/repo/a.pp'],
])('on Windows, %s from %s is %s', (path, from, expected) => expect(toAbsolute(path, from, win32)).toBe(expected));

test('a drive is a root', () => {
  expect([...upwardFrom('C:/repo/site')]).toEqual(['C:/repo/site', 'C:/repo', 'C:/']);
  expect([parentOf('C:/a.pp'), joinPath('C:/', 'a.pp')]).toEqual(['C:/', 'C:/a.pp']);
  expect([relativePath('C:/', 'C:/a/b.pp'), relativePath('C:/a', 'C:/a/b.pp')]).toEqual(['a/b.pp', 'b.pp']);
  expect(['C:/', 'C:/repo', 'C:/rep', 'D:/repo'].map((each) => isInside(each, 'C:/repo/a'))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test.each(['lib;vendor;$basemodulepath', 'lib:vendor:$basemodulepath'])(
  'the modulepath %s is split on any system',
  (value) => {
    const host = new MemoryHost({
      '/repo/environment.conf': `modulepath = ${value}\r\n`,
      '/repo/vendor/a/manifests/init.pp': 'class a { }',
    });
    expect(new Workspace(new Inputs(host)).projectOf('/repo').findClass('a').status).toBe('found');
  },
);
