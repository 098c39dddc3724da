import type * as Semver from 'semver';

// Required, and not imported, so that a run without versions does not pay for it.
const semver = (): typeof Semver => require('semver') as typeof Semver;

/** The version in `1.2.3`, `v1.2.3` or `= 1.2.3`. */
export const exactVersion = (text: string | undefined): string | undefined =>
  (text && semver().valid(text.replace(/^=\s*/, ''))) || undefined;

/** Just as the Forge and r10k take it: no `v`, and all three numbers. */
export const isForgeVersion = (text: string): boolean =>
  /^(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-(?!(?:[\w-]+\.)*0\d+(?![\w-]))[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?(?:\+[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?$/.test(
    text,
  );

export const isVersionRange = (text: string): boolean => semver().validRange(text) !== null;

/** To librarian-puppet, `~> 2.1` allows all of 2.x, where in `metadata.json` it allows 2.1.x. */
export const fromLibrarian = (constraint: string): string =>
  constraint.replace(
    /~>\s*(\d+)\.(\d+)(?![.\d])/g,
    (_, major: string, minor: string) => `>=${major}.${minor}.0 <${Number(major) + 1}.0.0`,
  );

/** Whether a version, or some version that a Puppetfile's constraint allows, is in the range. Undefined if either is unreadable. */
export function meetsRange(versionOrConstraint: string, range: string): boolean | undefined {
  const version = exactVersion(versionOrConstraint);
  const constraint = fromLibrarian(versionOrConstraint);
  if (!isVersionRange(range) || !isVersionRange(constraint)) return undefined;
  // `2.0.0-rc1` in a checkout is on its way to 2.0.0.
  return version
    ? semver().satisfies(semver().coerce(version)!, range) || semver().satisfies(version, range)
    : semver().intersects(constraint, range);
}

/** Whether a Puppetfile's constraint allows the version. Undefined if either is unreadable. */
export const meetsConstraint = (version: string, constraint: string): boolean | undefined =>
  meetsRange(version, fromLibrarian(constraint));

export const isAboveRange = (version: string, range: string): boolean =>
  exactVersion(version) !== undefined && semver().gtr(exactVersion(version)!, range);

/** Undefined unless `to` is newer. */
export function stepBetween(from: string, to: string): 'major' | 'minor' | 'patch' | undefined {
  const [older, newer] = [semver().parse(from), semver().parse(to)];
  if (!older || !newer || older.compare(newer) >= 0) return undefined;
  return older.major !== newer.major ? 'major' : older.minor !== newer.minor ? 'minor' : 'patch';
}

/** Releases before pre-releases, and among each the newest first. */
export const byPreference = (a: string, b: string): number =>
  Number(semver().prerelease(a) !== null) - Number(semver().prerelease(b) !== null) || semver().rcompare(a, b);
