// Facts that say something of one another, so that not every pair of their values belongs to a real machine.
import type { Primitive } from '../values/value.ts';
import type { Platform } from './platforms.ts';

/** For the systems whose code names people test. */
const CODENAMES: Readonly<Record<string, readonly [name: string, major: string]>> = Object.fromEntries(
  Object.entries({
    Debian: 'squeeze=6 wheezy=7 jessie=8 stretch=9 buster=10 bullseye=11 bookworm=12 trixie=13 forky=14',
    Ubuntu: 'precise=12.04 trusty=14.04 xenial=16.04 bionic=18.04 focal=20.04 jammy=22.04 noble=24.04 resolute=26.04',
  }).flatMap(([name, list]) => list.split(' ').map((pair) => [pair.split('=')[0], [name, pair.split('=')[1]]])),
);

const FULL_RELEASES = ['os.release.full', 'os.distro.release.full'];
const MAJOR_RELEASES = ['os.release.major', 'os.distro.release.major'];

/** Ubuntu's major release is its year and month. */
const isMajorOf = (major: string, full: string): boolean => full === major || full.startsWith(`${major}.`);

function releasesAgree(facts: ReadonlyMap<string, Primitive>, platform: Platform | undefined): boolean {
  const texts = (names: readonly string[]): string[] =>
    names.flatMap((name) => (facts.has(name) ? String(facts.get(name)) : []));
  const codename = facts.get('os.distro.codename');
  const [system, named] = (Object.hasOwn(CODENAMES, String(codename)) && CODENAMES[String(codename)]) || [];
  const majors = new Set([...texts(MAJOR_RELEASES), ...(named ? [named] : [])]);
  const fulls = new Set(texts(FULL_RELEASES));
  const [major] = majors;
  const [full] = fulls;
  if (majors.size > 1 || fulls.size > 1 || (major && full && !isMajorOf(major, full))) return false;
  if (system)
    return (
      !platform ||
      (platform['os.family'] === 'Debian' && (platform['os.name'] === system || platform['os.name'] === 'Raspbian'))
    );
  // A code name that is none of those listed cannot go with one of their releases.
  const release = major ?? full;
  const isListed = (it: readonly [string, string]): boolean => release !== undefined && isMajorOf(it[1], release);
  return (
    codename === undefined ||
    (platform && platform['os.family'] !== 'Debian') ||
    !Object.values(CODENAMES).some(isListed)
  );
}

function virtualityAgrees(facts: ReadonlyMap<string, Primitive>): boolean {
  if (!facts.has('virtual') || !facts.has('is_virtual')) return true;
  const isHost = /^(?:physical|xen0|vmware_server|vmware_workstation|openvzhn|vserver_host)$/.test(
    String(facts.get('virtual')),
  );
  return facts.get('is_virtual') !== isHost;
}

/** Whether a machine may have these facts, by their dotted names. `platform` is given where the code asks about it. */
export function goTogether(facts: ReadonlyMap<string, Primitive>, platform: Platform | undefined): boolean {
  return releasesAgree(facts, platform) && virtualityAgrees(facts);
}
