// Patterns that backtrack without end cannot hold up a run, and a run says which it gave up.
import { matchRegex, takeGiveUps } from '@pplint/project';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const LONG = 'a'.repeat(60);
const SLOW = '^(a+)+$';
const GLOBSTARS = `${'**/a/'.repeat(14)}b`;
const DEEP = { [`${'a/'.repeat(60)}a.pp`]: '' };

const site = (code, more = {}) => ({
  'hiera.yaml': 'version: 5\n',
  'manifests/site.pp': 'node default { include app }\n',
  'modules/app/manifests/init.pp': `class app {\n${code}\n}\n`,
  'modules/other/manifests/init.pp': 'class other { include other::absent }\n',
  ...more,
});

const CASES = {
  'a match': site(`if '${LONG}!' =~ /${SLOW}/ { notice(1) }`),
  'choices that match nothing': site(`if '' =~ /${'(|)'.repeat(60)}a/ { notice(1) }`),
  anchors: site(`if 'a' =~ /${'^'.repeat(60)}a/ { notice(1) }`),
  'a Pattern type': site(`app::a { 'a': b => '${LONG}!' }`, {
    'modules/app/manifests/a.pp': `define app::a (Pattern[/(?=a)${SLOW}/] $b) {}\n`,
  }),
  regsubst: site(`notice(regsubst('${LONG}!', '${SLOW}', 'b'))`),
  'a node': site('', {
    'manifests/site.pp': `node /${SLOW}/ { include app }\n`,
    'enc/x.yaml': '',
    [`enc/${LONG}.example.com.yaml`]: 'classes: []\n',
    'pplint.yaml': 'enc: enc\n',
  }),
  lookup_options: site(`notice(lookup('${LONG}_'))`, {
    'data/common.yaml': `lookup_options: { '${SLOW}': { merge: deep } }\n${LONG}_: 1\n`,
  }),
  '.editorconfig': site('', { '.editorconfig': `[${'{a,a}'.repeat(50)}b]\nindent_size = 4\n`, [`${LONG}.pp`]: '' }),
  '.gitignore': site('', { '.gitignore': `${GLOBSTARS}\n`, ...DEEP }),
  exclude: site('', { 'pplint.yaml': `exclude: ['${GLOBSTARS}']\n`, ...DEEP }),
  'the files of a ban': site('', {
    'pplint.yaml': `forbid: [{ function: f, message: m, files: ['${GLOBSTARS}'] }]\n`,
    ...DEEP,
  }),
};

test.concurrent.for(Object.entries(CASES))(
  '%s is given up and named, by a later run too',
  async ([, files], { expect }) => {
    const repo = folder(files);
    for (let run = 0; run < 2; run++) {
      const { stdout, stderr } = await repo.pplint();
      expect(stdout).toContain('other::absent');
      expect(stdout).toContain('work past a limit in 1 place');
      expect(stderr).toMatch(/the (regex|glob) .* was given up/);
    }
  },
);

test('commands other than check name it too', async () => {
  expect((await folder(CASES['a match']).pplint('catalog app')).stderr).toContain(`the regex /${SLOW}/ was given up`);
});

test('real patterns with many choices are matched', () => {
  const anchored = Array.from({ length: 40 }, (_, index) => `^(www\\.|)host${index}(-[a-z]+|\\d*)$`).join('|');
  expect(matchRegex(anchored, 'www.host39-b')?.[0]).toBe('www.host39-b');
});

afterEach(() => vi.restoreAllMocks());

test('all slow matches share an allowance, which starts again after a minute', () => {
  let now = 1e9;
  let step = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += step));
  const matchesIn = (count, text) =>
    Array.from({ length: count }, (_, index) => matchRegex(`^(a+)+b{0,${index}}$`, text) !== undefined);

  step = 200;
  expect(matchesIn(30, 'aa').slice(20)).not.toContain(true);
  expect(takeGiveUps().length).toBeGreaterThanOrEqual(10);
  expect(matchRegex('^ab$', 'ab')).not.toBeUndefined();

  [now, step] = [now + 60_000, 0];
  expect(matchesIn(30, 'aaa')).not.toContain(false);
  expect(takeGiveUps()).toEqual([]);
});
