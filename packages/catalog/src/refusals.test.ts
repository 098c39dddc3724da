import { expect, test } from 'vitest';
import { dump } from './test-support/dump.ts';
import { ACCEPTED, REFUSED } from './test-support/refusals.ts';
import { catalogOf } from './test-support/site.ts';

/** Stdlib is not installed, so its functions are known by their names. */
const faultsOf = (code) => dump(catalogOf({ 'manifests/site.pp': code, Puppetfile: "mod 'puppetlabs-stdlib'" })).faults;

test.each(REFUSED)('%s is refused', (code, kind, words) => {
  const faults = faultsOf(code);
  expect(faults).toMatchObject([{ kind, proven: true }]);
  if (words) expect(faults[0].message).toContain(words);
});

test.each(ACCEPTED)('%s is taken', (code) => {
  expect(faultsOf(code)).toEqual([]);
});

test('a fault of one option is proven for the facts that choose it', () => {
  const [fault, ...others] = faultsOf(`
    $port = $facts['os']['family'] ? { 'Debian' => 80, 'RedHat' => undef }
    $next = $port + 1`);
  expect(fault).toMatchObject({ kind: 'operation', proven: true, when: "$facts['os']['family'] is 'RedHat'" });
  expect(others).toEqual([]);
});

test('a fact that some systems lack is taken to be there where the code needs it', () => {
  const code = `
    class c (String $ip = $facts['networking']['ip'], Numeric $load = $facts['load_averages']['1m']) {}
    include c
    $half = $facts['memory']['system']['total_bytes'] / 2
    if $facts['os']['selinux']['enabled'] and $facts['os']['distro']['codename'] =~ /^b/ { notice($half) }`;
  expect(faultsOf(code)).toEqual([]);
});

test.each([`$facts['ec2_metadata']`, `$facts['identity']['uid']`, `$facts['networking']['ip6']`])(
  'a fault behind a test for %s is proven, and so is one behind its absence',
  (fact) => {
    const faults = faultsOf(`if ${fact} { $a = 1 + true } else { $b = 2 + true }`);
    expect(faults).toMatchObject([{ proven: true }, { proven: true }]);
  },
);

test("a module's fact of the same name as one of Facter's may have any type", () => {
  const catalog = catalogOf({
    'manifests/site.pp': `$b = $facts['disks'] =~ /sda/`,
    'modules/m/lib/facter/disks.rb': `Facter.add(:disks) { setcode { 'sda' } }`,
  });
  expect(dump(catalog).faults).toEqual([]);
});

test('undef under a condition that is not known is no fault', () => {
  expect(
    faultsOf(`$port = undef if unseen::switch() { $next = $port + 1 }`).filter(({ kind }) => kind === 'operation'),
  ).toEqual([]);
});

test('a branch that rests on a guess is no fault', () => {
  const code = `
    $one = { 'start' => unseen::start() }
    $all = $one ? { Struct[{ start => String }] => [$one], default => $one }
    $all.each |$it| { notice($it['start']) }`;
  expect(faultsOf(code).filter(({ kind }) => kind === 'operation')).toEqual([]);
});

test('facts that a selector does not list are refused as its author intends', () => {
  expect(faultsOf(`$name = $facts['os']['family'] ? { 'Debian' => 'apache2' }`)).toEqual([]);
});

test.each([
  [`[1].each |$n| { $last = $n } notice($last)`, ['last']],
  [`if false { $scheme = 'https' } notice($scheme)`, ['scheme']],
  [`node default { $code = 'a' notice($::code) }`, ['code']],
  [`class c ($site = $site) { $role = $::role } include c`, []],
  [`notice($::from_an_enc)`, []],
])('%s reads %j out of its scope', (code, names) => {
  expect(faultsOf(code).map(({ name, problem, proven }) => ({ name, problem, proven }))).toEqual(
    names.map((name) => ({ name, problem: 'notInScope', proven: true })),
  );
});

test('an empty array has no member, whatever the fact is', () => {
  expect(faultsOf(`if member([], $facts['kernel']) { $a = 1 + true }`)).toEqual([]);
});

test('a title that is not known is no other name for the one that a reference has', () => {
  const code = `
    $version = absent::pinned() ? { undef => 13, default => absent::version() }
    package { "db-\${version}": }
    exec { '/bin/init': require => Package['db-13'] }`;
  expect(faultsOf(code).filter(({ kind }) => kind === 'unresolved')).toEqual([]);
});
