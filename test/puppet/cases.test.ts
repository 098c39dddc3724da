import { expect, test } from 'vitest';
import { syntaxCases } from '../../grammar/src/test-support/cases.ts';
import { answersOf, folderWith, run } from './ask.ts';

const NAMES = { manifest: 'a.pp', epp: 'a.epp', plan: 'plans/a.pp' };

test("the syntax cases have Puppet's verdict, line and tree", async ({ onTestFinished }) => {
  const files = syntaxCases.map(({ dialect, source }, index) => [`${index}/${NAMES[dialect]}`, source]);
  const root = folderWith(files, onTestFinished);
  const answers = await answersOf('puppet-parse', ...files.map(([name]) => `${root}/${name}`));
  const told = ({ ok, line, pn }, index) => ({ name: syntaxCases[index].name, ok, line, pn });
  expect(answers.map(told)).toEqual(syntaxCases.map(told));
});

test('Puppet fails on the small sites where their markers say, and only there', async () => {
  const { stdout } = await run('test/oracles/puppet-compile', '--cases', 'test/cases/semantic');
  expect(stdout).toMatch(/^Puppet 8\.\S+ [1-9]\d+ cases, 0 disagree\n$/);
});
