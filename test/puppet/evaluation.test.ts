import { readFileSync } from 'node:fs';
import { gte } from 'semver';
import { expect, test } from 'vitest';
import { EVALUATION_CASES, siteWith } from '../test-support/evaluation-cases.ts';
import { answersOf, folderWith, ORACLES } from './ask.ts';

const [, VERSION] = /PUPPETVERSION = '(.*)'/.exec(readFileSync(`${ORACLES}/puppet8/lib/puppet/version.rb`, 'utf8'));
const CASES = EVALUATION_CASES.filter(({ since = VERSION }) => gte(VERSION, since));
/** Each part is a test of its own, so that they share the cores. */
const PARTS = 8;

const WITH_LEGACY_FACTS = JSON.parse(readFileSync('test/conformance/facts.json', 'utf8'));
const WINDOWS = { kernel: 'windows', os: { family: 'windows', name: 'windows' } };

function factsFor({ code, files }) {
  // An agent of Puppet 8 sends no legacy facts, and the oracle's own facts have none.
  const facts = files?.['pplint.yaml']?.includes('puppet_version: 8') ? {} : WITH_LEGACY_FACTS;
  return code.includes("== 'windows'") ? { ...facts, ...WINDOWS } : facts;
}

const filesOf = (each) => ({
  'environment.conf': `modulepath = modules:${ORACLES}/puppet8/modules\n`,
  '.truth/nodes.yaml': JSON.stringify([{ facts: factsFor(each) }]),
  ...siteWith(each.code, each.files),
});

test.concurrent.for(Array.from({ length: PARTS }, (_, part) => part))(
  'Puppet refuses the cases that have a finding, and no other: part %i',
  async (part, { onTestFinished }) => {
    const cases = CASES.filter((_, index) => index % PARTS === part);
    const files = cases.flatMap((each, index) =>
      Object.entries(filesOf(each)).map(([name, text]) => [`${index}/${name}`, text]),
    );
    const answers = await answersOf('puppet-compile', '--each', folderWith(files, onTestFinished));
    expect(answers).toHaveLength(cases.length);
    const judged = answers.map(({ site, ok, message }) => ({ ...cases[site], ok, message }));
    expect(judged.filter(({ ok, finding }) => ok !== (finding === undefined))).toEqual([]);
  },
);
