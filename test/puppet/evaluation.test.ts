import { expect, test } from 'vitest';
import { EVALUATION_CASES, siteWith } from '../test-support/evaluation-cases.ts';
import { answersOf, folderWith, ORACLES } from './ask.ts';

const WINDOWS = { kernel: 'windows', os: { family: 'windows', name: 'windows' } };

function filesOf({ code, files }) {
  const facts = /== 'windows'/.test(code) ? WINDOWS : {};
  return {
    'environment.conf': `modulepath = modules:${ORACLES}/puppet8/modules\n`,
    '.truth/nodes.yaml': JSON.stringify([{ facts }]),
    ...siteWith(code, files),
  };
}

test('Puppet refuses the cases that have a finding, and no other', async () => {
  const root = folderWith(
    EVALUATION_CASES.flatMap((each, index) =>
      Object.entries(filesOf(each)).map(([name, text]) => [`${index}/${name}`, text]),
    ),
  );
  const answers = await answersOf('puppet-compile', '--each', root, '--facts', 'test/conformance/facts.json');
  expect(answers).toHaveLength(EVALUATION_CASES.length);
  const judged = answers.map(({ site, ok, message }) => ({ ...EVALUATION_CASES[site], ok, message }));
  expect(judged.filter(({ ok, finding }) => ok !== (finding === undefined))).toEqual([]);
});
