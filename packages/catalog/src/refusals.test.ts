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
  [`notice($from_an_enc)`, []],
])('%s reads %j out of its scope', (code, names) => {
  expect(faultsOf(code).map(({ name, problem, proven }) => ({ name, problem, proven }))).toEqual(
    names.map((name) => ({ name, problem: 'notInScope', proven: true })),
  );
});
