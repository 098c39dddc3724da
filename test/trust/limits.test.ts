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

  test.each(FILES)('is named when a node needs it: %s', async (_, path, text, limit) => {
    const result = await scratch({ ...SITE, [path]: text }).pplint('manifests/site.pp');
    expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(`${path}.*${limit}`) });
  });

  test('is not formatted', async () => {
    const result = await scratch({ 'a.pp': `$a = ${DEEP}` }).pplint('format');
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('250 levels') });
  });
});

describe.concurrent('a wrong type is found', () => {
  const users = (count, last) => `${times(count, (n) => `  user${n}: { uid: ${n}, shell: /bin/sh }\n`)}${last}\n`;
  test.each([
    ['after many keys', `${times(20_000, (n) => `other::key${n}: some value\n`)}app::users: { a: { uid: x } }\n`],
    ['at the end of a long list', `app::users: {}\napp::ports:\n${times(60_000, (n) => `- ${n}\n`)}- x\n`],
    ['at the end of a large hash', `app::users:\n${users(20_000, '  last: { uid: x }')}`],
    [
      'behind many aliases',
      `a: &a { uid: 1, shell: b }\napp::users:\n${times(20_000, (n) => `  u${n}: *a\n`)}  last: { uid: x }\n`,
    ],
  ])('%s', async (_, text) => {
    const repo = scratch({
      ...SITE,
      'data/common.yaml': text,
      'modules/app/manifests/init.pp':
        'class app (Hash[String, Struct[{ uid => Integer, shell => Optional[String] }]] $users, Array[Integer] $ports = []) { }\n',
    });
    expect(errorsOf(await repo.pplint('--format json --only-checks parameter_type'))).toEqual(['parameter_type']);
  });
});

describe.concurrent('data that is not UTF-8', () => {
  const LATIN_1 = Buffer.from('# caf\xe9\napp::port: 81\n', 'latin1');
  test.each([
    ['data/common.yaml', LATIN_1, 1],
    ['data/common.yaml', Buffer.from('\uFEFFapp::port: 81\n', 'utf16le'), 1],
    ['hiera.yaml', LATIN_1, 1],
    ['data/old.yaml', LATIN_1, 0],
  ])('is an error where Puppet reads it: %s, case %#', async (path, bytes, code) => {
    const result = await scratch({ ...SITE, [path]: bytes }).pplint('--format concise');
    expect(result).toMatchObject({ code, stdout: expect.stringMatching(`${path}:1:1.*UTF-8`) });
  });
});

describe.concurrent('a match against a type', () => {
  const siteWith = (parameters, value) =>
    scratch({
      ...SITE,
      'data/common.yaml': `app::port: ${value}\n`,
      'modules/app/manifests/init.pp': `class app (${parameters}) { }\n`,
      'modules/app/types/tree.pp': 'type App::Tree = Variant[Integer, Array[App::Tree]]\n',
    });

  test('says so where a value is too deep for it, on each run', async () => {
    const repo = siteWith('App::Tree $port', `${'['.repeat(40)}x${']'.repeat(40)}`);
    for (const _ of [1, 2]) expect((await repo.pplint()).stderr).toContain('the type App::Tree is not checked in full');
  });

  test('says nothing of two recursive types', async () => {
    const repo = siteWith('Data $port', '1').write({
      'modules/app/manifests/a.pp': "define app::a (App::Tree $t) { class { 'app': port => $t } }\n",
    });
    expect(await repo.pplint()).toMatchObject({ code: 0, stderr: '' });
  });
});
