import { expect, test } from 'vitest';
import { pathOf, uriOf } from './uris.ts';

test.each([
  ['file:///c%3A/Puppet%20Code/site.pp', true, 'C:/Puppet Code/site.pp'],
  ['file:///C:/Puppet%20Code/site.pp', true, 'C:/Puppet Code/site.pp'],
  ['file://server/share/site.pp', true, '//server/share/site.pp'],
  ['file:///srv/puppet%20code/%C3%A9%23%25.pp', false, '/srv/puppet code/é#%.pp'],
  ['file:///srv/code/', false, '/srv/code'],
])('%s on Windows (%s) is %s, and back', (uri, windows, path) => {
  expect(pathOf(uri, windows)).toBe(path);
  expect(pathOf(uriOf(path, windows), windows)).toBe(path);
});

test('a drive letter and a space make a valid URI', () => {
  expect(uriOf('C:/Puppet Code/site.pp', true)).toBe('file:///C:/Puppet%20Code/site.pp');
});
