import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { diskHost } from '@pplint/project';
import { expect, test } from 'vitest';
import { scratchFolders } from '../../../../test/test-support/scratch.ts';
import { Repository } from './repository.ts';

const scratch = scratchFolders();

const FILES = {
  'a.pp': 'a\r\n',
  'empty.pp': '',
  'latin.pp': Uint8Array.of(0xe9),
  'deep/er/b.txt': 'b',
  'odd/tab\tand\nbreak "ü".yaml': 'c',
  'odd/-x.yaml': 'd',
};
const LINKS = {
  'to-file': 'a.pp',
  'to-folder': 'deep/er',
  'deep/up': '../to-folder',
  'to-nothing': 'gone',
  'to-outside': '/nowhere/at/all',
};

// A cached result serves another revision only while every answer that it rests on is the same.
test('a commit answers every question as its checkout does', () => {
  const folder = scratch(FILES);
  for (const [name, target] of Object.entries(LINKS)) fs.symlinkSync(target, folder.at(name));
  const env = { PATH: process.env.PATH, HOME: `${folder.path}.home` };
  const git = (args) => execFileSync('git', args.split(' '), { cwd: folder.path, env, stdio: 'pipe' });
  git('init');
  git('add --all');
  git('-c user.name=Test -c user.email=test@example.com commit --message First');
  // Without an index, no file is known to be as the disk has it.
  git('read-tree --empty');

  const repository = new Repository(folder.path);
  const host = repository.hostOf(repository.parents()[0]);
  const names = ['.', 'deep', 'odd', 'gone', ...Object.keys({ ...FILES, ...LINKS })];
  const paths = names.flatMap((name) => [folder.at(name), folder.at(`${name}/b.txt`)]);
  const answersOf = (each) =>
    paths.map((path) => {
      const text = each.read(path);
      return [path, text.failure ?? text, each.kind(path), each.list(path), each.obstacles(path), each.realPath(path)];
    });
  expect(answersOf(host)).toEqual(answersOf(diskHost));
});
