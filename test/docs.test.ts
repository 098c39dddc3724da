import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fastGlob from 'fast-glob';
import { expect, test } from 'vitest';
import { ruleReference } from '../packages/cli/src/rule-reference.ts';

const pages = fastGlob.sync(['README.md', 'docs/*.md', 'editors/README.md', 'examples/*/README.md']);
const proseOf = (path) => readFileSync(path, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the rule reference is current: run `npm run docs:rules`', () => {
  expect(readFileSync('docs/rules.md', 'utf8') === ruleReference()).toBe(true);
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const links = [
    ...proseOf(page)
      .replace(/`[^`]*`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ];
  const broken = links.filter(([, name, anchor]) => {
    const target = name ? join(dirname(page), name) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page of the manual', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(pages.filter((page) => page.startsWith('docs/') && !readme.includes(`](${page})`))).toEqual([]);
});
