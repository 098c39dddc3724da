/** What Facter reports together. */
export interface Platform {
  readonly 'os.name': string;
  readonly 'os.family': string;
  readonly kernel: string;
}

const NAMES_BY_FAMILY: readonly (readonly [kernel: string, family: string, names: string])[] = [
  ['Linux', 'Debian', 'Debian Ubuntu Raspbian LinuxMint Devuan'],
  ['Linux', 'RedHat', 'RedHat CentOS Rocky AlmaLinux Fedora OracleLinux Scientific Amazon CloudLinux'],
  ['Linux', 'Suse', 'SLES SLED OpenSuSE'],
  ['Linux', 'Archlinux', 'Archlinux'],
  ['Linux', 'Gentoo', 'Gentoo'],
  ['Linux', 'Alpine', 'Alpine'],
  ['windows', 'windows', 'windows'],
  ['Darwin', 'Darwin', 'Darwin'],
  ['FreeBSD', 'FreeBSD', 'FreeBSD'],
  ['OpenBSD', 'OpenBSD', 'OpenBSD'],
  ['SunOS', 'Solaris', 'Solaris'],
  ['AIX', 'AIX', 'AIX'],
];

export const PLATFORMS: readonly Platform[] = NAMES_BY_FAMILY.flatMap(([kernel, family, names]) =>
  names.split(' ').map((name) => ({ 'os.name': name, 'os.family': family, kernel })),
);

export const isPlatformFact = (name: string): name is keyof Platform =>
  name === 'os.name' || name === 'os.family' || name === 'kernel';

/** `==` ignores case, but the fact itself has one spelling, which a regex or a file name must match. */
export function platformSpelling(fact: string, value: string): string {
  if (!isPlatformFact(fact)) return value;
  const lower = value.toLowerCase();
  return PLATFORMS.find((platform) => platform[fact].toLowerCase() === lower)?.[fact] ?? value;
}

const MAJOR_RELEASES: Readonly<Record<string, RegExp>> = {
  Debian: /^(?:[6-9]|1[0-3])$/,
  Ubuntu: /^(?:1[2468]|2[0246])\.04$/,
  RedHat: /^(?:[5-9]|10)$/,
  CentOS: /^[5-9]$/,
  Rocky: /^(?:[89]|10)$/,
  AlmaLinux: /^(?:[89]|10)$/,
  SLES: /^1[125]$/,
  windows: /^(?:1[01]|20(?:12|16|19|22|25))$/,
};

export const hasRelease = (platform: Platform, major: unknown): boolean =>
  typeof major === 'string' && MAJOR_RELEASES[platform['os.name']]?.test(major) === true;
