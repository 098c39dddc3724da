import { describe, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const ALL_RULES = '--no-cache --format json --preset recommended,voxpupuli,roles-profiles,security,upgrade,unused';
const SITE = {
  'environment.conf': 'modulepath = modules\n',
  'hiera.yaml': 'version: 5\n',
  'data/common.yaml': 'app::port: 81\n',
  'manifests/site.pp': 'node default { include app }\n',
  'modules/app/manifests/init.pp': 'class app (Integer $port) { notice($port) }\n',
};

const times = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join('');
const errorsOf = ({ stdout }) =>
  JSON.parse(stdout)
    .filter(({ severity }) => severity === 'error')
    .map(({ rule }) => rule);

describe.concurrent('code as long as Puppet takes is evaluated to its end, and formatted', () => {
  test.each([
    ['+', `$sum = 0${' + 1'.repeat(1950)}\napp::last { "n\${sum}": }\napp::last { 'n1950': }`],
    [
      'or',
      `if $facts['a'] == 0${times(1950, (n) => `\nor $facts['a'] == ${n}`)} or true { app::last { ['a', 'a']: } }`,
    ],
    ['==', `if true${' == true'.repeat(950)} { app::last { ['a', 'a']: } }`],
    ['->', `app::last { 'n0': }${times(1950, (n) => `\n-> app::last { 'n${(n + 1) % 1950}': }`)}`],
    ['[]', `app::last { ['a', 'a'${'[0]'.repeat(950)}]: }`],
    ['.', `app::last { ['a', 'A'${'.downcase'.repeat(950)}]: }`],
  ])('%s', async (_, code) => {
    const repo = scratch({
      ...SITE,
      'manifests/site.pp': `${code}\n`,
      'modules/app/manifests/last.pp': 'define app::last { }\n',
    });
    const result = await repo.pplint(ALL_RULES);
    expect(result.code, result.stderr).toBe(1);
    expect(errorsOf(result)).toContain('duplicate_declaration');
    expect(errorsOf(result)).not.toContain('syntax');
    expect(await repo.pplint('format')).toMatchObject({ code: 0 });
  });
});

describe.concurrent('a file beyond a limit', () => {
  const DEEP = `${'['.repeat(600)}${']'.repeat(600)}`;
  const CLASS = 'modules/app/manifests/init.pp';
  const FILES = [
    ['a chain', CLASS, `class app { $a = 1${' + 1'.repeat(2100)} }`, '2000 operators'],
    ['nested code', CLASS, `class app { $a = ${DEEP} }`, '250 levels'],
    ['large code', CLASS, `class app { $a = [${'1, '.repeat(1_500_000)}] }`, '4 MB'],
    ['nested data', 'data/common.yaml', `app::port: ${DEEP}`, '500 levels'],
    [
      'aliases',
      'data/common.yaml',
      `app::port: &a0 1\n${times(30, (n) => `a${n}: &a${n + 1} [*a${n}, *a${n}]\n`)}`,
      '2 million',
    ],
    ['a nested hiera.yaml', 'hiera.yaml', `version: ${DEEP}`, '500 levels'],
  ];

  test.each(FILES)('is refused, and has no error: %s', async (_, path, text, limit) => {
    const result = await scratch({ ...SITE, [path]: text }).pplint('--format json');
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(`${path}: not checked: .*${limit}`) });
    expect(errorsOf(result)).toEqual([]);
  });

  test('is not formatted', async () => {
    const result = await scratch({ 'a.pp': `$a = ${DEEP}` }).pplint('format');
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('250 levels') });
  });
});
