import { describe, expect, test } from 'vitest';
import { EXPRESSIONS, STDLIB_EXPRESSIONS } from './test-support/expressions.ts';
import { catalogOf, openSite } from './test-support/site.ts';

const declared = (catalog) => catalog.resources.filter(({ type }) => type !== 'stage');
const FAMILY = `$facts['os']['family']`;

test.each([...EXPRESSIONS, ...STDLIB_EXPRESSIONS])('%s', (code, value) => {
  const [notify] = declared(catalogOf(`$value = ${code}\nnotify { 'a': message => [$value] }`));
  expect(notify.attributes.get('message').value).toEqual([value]);
});

describe('a catalog', () => {
  const SITE = {
    'manifests/site.pp': `File { mode => '0644' }\nnode default { include web }`,
    'hiera.yaml': `version: 5\nhierarchy: [{ name: Common, path: common.yaml }]`,
    'data/common.yaml': 'web::root: /srv',
    'modules/web/templates/a.erb': '',
    'modules/web/manifests/init.pp': `class web ($root, $secret = Sensitive('hush')) {
      file { [$root, "\${root}/a"]: content => template('web/a.erb') }
      if ${FAMILY} == 'Debian' { package { 'apache2': before => File[$root] } }
      file { "/etc/\${facts['kernel']}": }
    }`,
  };

  test('lists resources with their conditions, chains and attributes', () => {
    const resources = declared(catalogOf(SITE));
    expect(resources.map(({ reference, condition }) => [reference, condition])).toEqual([
      [`Class['web']`, undefined],
      [`File['/srv']`, undefined],
      [`File['/srv/a']`, undefined],
      [`Package['apache2']`, `${FAMILY} is 'Debian'`],
      [`File["/etc/\${facts['kernel']}"]`, undefined],
    ]);
    expect(resources[1]).toMatchObject({ chain: ['web'], certain: true, container: resources[0] });
    expect(resources[1].attributes.get('mode').value).toBe('0644');
    expect(resources[0].attributes.get('secret')).toMatchObject({
      text: 'Sensitive [value redacted]',
      value: undefined,
    });
  });

  test('lists its edges, what it read, and its gaps', () => {
    const catalog = catalogOf(SITE);
    expect(catalog.edges.map(({ from, to, how }) => `${from.title} ${how} ${to.title}`)).toEqual([
      'apache2 order /srv',
      '/srv autorequire /srv/a',
    ]);
    expect(catalog).toMatchObject({
      includes: [{ from: undefined, to: 'web', how: 'include' }],
      hieraKeys: ['web::root', 'web::secret'],
      hieraFiles: ['/repo/data/common.yaml'],
      templates: ['/repo/modules/web/templates/a.erb'],
      gaps: [{ kind: 'title', subject: 'file' }],
    });
  });

  test('is concrete when the facts are given', () => {
    const catalog = catalogOf(SITE, 'default', { facts: { kernel: 'Linux', os: { family: 'RedHat' } } });
    expect(declared(catalog).map(({ title }) => title)).toEqual(['web', '/srv', '/srv/a', '/etc/Linux']);
    expect(catalog.gaps).toEqual([]);
  });

  test.each([
    ['class a { } include a', ['class a']],
    ['class a { } if false { include a }', []],
    [`class a { } class b { fail('no') } include a, b`, []],
    [`class a { } class b { fail('no') } include a if ${FAMILY} == 'Suse' { include b }`, ['class a']],
  ])('%s covers %j', (code, reached) => expect(catalogOf(code).reached).toEqual(reached));
});

describe('entry points', () => {
  test('are nodes, hosts with data, and roles that no node names', () => {
    const catalogs = openSite({
      'manifests/site.pp': `node 'a', 'b' { include role::web } node /c/ { } node /d/ { } node default { }`,
      'hiera.yaml': `version: 5\nhierarchy: [{ name: Node, path: '%{trusted.certname}.yaml' }]`,
      'data/e.yaml': '',
      'modules/role/manifests/web.pp': 'class role::web { }',
      'modules/role/manifests/db.pp': 'class role::db { }',
    });
    expect(catalogs.siteEntryPoints().map(({ name, alike = [] }) => [name, ...alike].join(' '))).toEqual([
      'a',
      'b',
      '/c/ /d/',
      'default',
      'e',
      'role::db',
    ]);
  });

  test('of a large incomplete site still clash with the classes that they share', () => {
    const nodes = Array.from(
      { length: 50 },
      (_, n) => `node 'n${n}' { include base, absent${n === 7 ? ', git' : ''} }`,
    );
    const catalogs = openSite({
      Puppetfile: `mod 'someone-absent'`,
      'manifests/site.pp': `class base { package { 'git': } } class git { package { 'git': } }\n${nodes.join('\n')}`,
    });
    const catalog = catalogs.evaluate(catalogs.findEntryPoint('n7'));
    expect(catalog.gaps.map(({ kind }) => kind)).toEqual(['absent']);
    expect(catalog.faults('duplicate')).toMatchObject([{ reference: `Package['git']`, proven: true }]);
  });
});

describe('runaway code ends, and proves nothing absent', () => {
  const REFERENCE = `notify { 'last': require => Notify['unseen'] }`;

  test.each([
    [`define d { d { "\${title}x": } } d { 'a': }`, 'recursion'],
    [`define d { d { ["\${title}x", "\${title}y"]: } } d { 'a': }`, 'steps'],
    [`define d ($n) { if $n > 0 { d { "d\${n}": n => $n - 1 } } } d { 'a': n => fqdn_rand(9) }`, 'recursion'],
    [`function f() { notify { 'unseen': } f() } if fqdn_rand(2) > 0 { f() }`, 'recursion'],
    [`9999.each |$a| { 9999.each |$b| { $c = $a + $b } }`, 'steps'],
  ])('%s', (code, budget) => {
    const catalog = catalogOf(`${REFERENCE}\n${code}`);
    expect(catalog.gaps).toContainEqual(expect.objectContaining({ kind: 'budget', subject: budget }));
    expect(catalog.faults('unresolved').filter(({ proven }) => proven)).toEqual([]);
  });

  test.each([
    `99.reduce('a') |$text, $n| { "\${text}\${text}" }`,
    `99.reduce([1]) |$list, $n| { [$list, $list] }`,
    `99.reduce([1]) |$list, $n| { $list + $list }`,
    `Integer[1, 999999999].map |$n| { $n }`,
    `lookup('loop')`,
  ])('%s is unknown', (code) => {
    const [notify] = declared(
      catalogOf({
        'manifests/site.pp': `notify { 'a': message => ${code} }`,
        'hiera.yaml': `version: 5\nhierarchy: [{ name: Common, path: common.yaml }]`,
        'data/common.yaml': `loop: "%{alias('loop')}"`,
      }),
    );
    expect(notify.attributes.get('message').value).toBeUndefined();
  });
});

test('a key that many files set is looked up with the variables of the body that asks', () => {
  const zones = ['a', 'b', 'c', 'd', 'e'];
  const catalog = catalogOf({
    'hiera.yaml': "version: 5\nhierarchy:\n  - { name: zone, path: 'zone/%{zone}.yaml' }\n",
    ...Object.fromEntries(zones.map((zone) => [`data/zone/${zone}.yaml`, `key: in ${zone}\n`])),
    'manifests/site.pp': `
      define ask() { notify { "\${title} \${lookup('key')}": } }
      define ask_in($zone) { notify { "\${title} \${lookup('key')}": } }
      node default {
        $zone = 'b'
        ask { 'node': }
        ask_in { 'own': zone => 'c' }
        ['d', 'e'].each |$zone| { notify { "block \${lookup('key')}": } }
      }`,
  });
  const titles = catalog.resources.filter(({ type }) => type === 'notify').map(({ title }) => title);
  expect(titles).toEqual(['block in d', 'block in e', 'node in b', 'own in c']);
});
