import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Digraph } from '@pplint/catalog';
import fastGlob from 'fast-glob';
import { expect, test } from 'vitest';

/** What each package may import. All but the rules may import `base` as well. */
const BELOW = {
  base: [],
  grammar: [],
  formatter: ['grammar'],
  project: ['grammar'],
  analysis: ['grammar', 'project'],
  reference: ['grammar', 'project', 'analysis'],
  catalog: ['grammar', 'project', 'analysis'],
  graph: ['grammar', 'project', 'analysis', 'catalog'],
  diff: ['grammar', 'project', 'analysis', 'catalog', 'catalog/snapshots', 'graph'],
  linter: ['grammar', 'project', 'analysis', 'catalog'],
  rules: ['linter/api'],
  api: ['formatter', 'linter', 'linter/api', 'linter/testing'],
  ide: ['grammar', 'formatter', 'project', 'analysis', 'catalog', 'catalog/insight', 'linter', 'rules', 'api'],
  server: ['ide'],
  cli: [
    'grammar',
    'formatter',
    'project',
    'analysis',
    'reference',
    'catalog',
    'graph',
    'diff',
    'linter',
    'rules',
    'api',
    'server',
    'server/worker',
  ],
};

function mayImport(owner, target) {
  if (target.startsWith('base/')) return owner !== 'rules';
  return BELOW[owner].includes(target.replace(/^(grammar|project)\/.*/, '$1'));
}

const imports = fastGlob
  .sync('{grammar,rules,packages/*}/src/**/*.ts', { ignore: ['**/*.test.ts', '**/test-support/**'] })
  .flatMap((path) => {
    const owner = path.replace('packages/', '').split('/')[0];
    const found = readFileSync(path, 'utf8').matchAll(/(?:^(?:import|export|\})[^'\n]*from |import\()'([^']+)'/gm);
    return [...found].map(([, target]) => ({ path, owner, target }));
  });

const offenders = (isWrong) => imports.filter(isWrong).map(({ path, target }) => `${path} imports ${target}`);

test('imports point one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(offenders(({ owner, target }) => target.startsWith('@pplint/') && !mayImport(owner, target.slice(8)))).toEqual(
    [],
  );
});

/** Here a construct holds others of its kind, as a string holds code and a function calls functions. */
const RECURSIVE_FOLDERS = ['grammar/src/lexer', 'packages/catalog/src/expressions', 'packages/catalog/src/functions'];

test('no files import each other in a circle, types included, but within a recursive folder', () => {
  const arcs = imports
    .filter(({ target }) => target.startsWith('.'))
    .map(({ path, target }) => [path, posix.join(posix.dirname(path), target)]);
  const files = [...new Set(arcs.flat())];
  const graph = new Digraph(files.length, arcs.length);
  for (const [from, to] of arcs) graph.add(files.indexOf(from), files.indexOf(to));
  const circles = graph.stronglyConnected().map((group) => group.map((index) => files[index]));
  const isWithin = (circle, folder) => circle.every((path) => posix.dirname(path) === folder);
  expect(circles.filter((circle) => !RECURSIVE_FOLDERS.some((folder) => isWithin(circle, folder)))).toEqual([]);
  expect(RECURSIVE_FOLDERS.filter((folder) => !circles.some((circle) => isWithin(circle, folder)))).toEqual([]);
});

test.each(fastGlob.sync('{grammar,rules,packages/*}/package.json'))('%s says what it must not know', (path) => {
  const { exports, description } = JSON.parse(readFileSync(path, 'utf8'));
  const entry = exports['.'] && readFileSync(posix.join(posix.dirname(path), exports['.']), 'utf8');
  expect(entry ? /^(?:\/\/.*\n)*/.exec(entry)[0] : description).toContain('It must not know');
});

test('no relative import leaves its package', () => {
  expect(offenders(({ target }) => target.startsWith('.') && target.includes('/src/'))).toEqual([]);
});

test.each([
  ['chevrotain', ['grammar']],
  ['prettier', ['formatter']],
  ['vscode-', ['server']],
  ['node:fs', ['formatter', 'project', 'linter', 'cli']],
  ['node:child_process', ['cli']],
])('%s stays in %j', (library, owners) => {
  expect(offenders(({ owner, target }) => target.startsWith(library) && !owners.includes(owner))).toEqual([]);
});

test('built-in rules use the public API alone', () => {
  const isOpenToAll = (target) => target.startsWith('.') || ['@pplint/linter/api', 'node:path'].includes(target);
  expect(offenders(({ owner, target }) => owner === 'rules' && !isOpenToAll(target))).toEqual([]);
});
