// What a module that is not installed could have added to a catalog, and what it could not.
import { withoutLeadingColons } from '@pplint/grammar/names';
import { isSiteModule } from '@pplint/project';
import { textsIn } from '../values/texts.ts';
import { hiddenCodeOf } from './hidden-code.ts';
import { withoutEndSlash } from './table.ts';
import type { World } from './world.ts';

/** A shorter word is in too many names by chance. */
const TELLING_LENGTH = 3;

/** Other modules may depend on a published one, but not on the site's own. */
export function isSiteCode({ project }: World, name: string): boolean {
  const module = project.module(name.split('::', 1)[0]!);
  return module !== undefined && isSiteModule(project, module);
}

/** Whether the class is the site's own, while the unseen code is in other modules and is not told its name. */
export function isBeyondUnseenCode(world: World, name: string): boolean {
  if (!isSiteCode(world, name) || world.definitions.findClass(name).status !== 'found') return false;
  const { isAnywhere, modules, hasCalls } = hiddenCodeOf(world);
  return !isAnywhere && !hasCalls && !modules.has(name.split('::', 1)[0]!) && !isToldOf(world, name);
}

/** The titles and arguments of the classes and resources whose code is not on disk. A fragment declares nothing. */
const toldIn = ({ table }: World): string[] =>
  table.withoutCode
    .filter(({ type }) => type.name !== 'concat::fragment')
    .flatMap(({ title, attributes }) =>
      [title, ...Array.from(attributes.values(), ({ value }) => value)].flatMap(textsIn),
    );

/** Whether code that is not on disk is given the name. */
export const isToldOf = (world: World, name: string): boolean =>
  toldIn(world).some((it) => withoutEndSlash(withoutLeadingColons(it)) === name);

/** The words, other than its name, by which a well-known module calls what it manages. */
const OTHER_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    apache: 'httpd www mod',
    archive: 'unzip 7zip awscli',
    bind: 'named',
    dns: 'named bind',
    firewall: 'iptables ip6tables netfilter',
    java: 'jdk jre openjdk',
    mysql: 'mariadb percona',
    nfs: 'rpcbind exports exportfs',
    nodejs: 'npm',
    openldap: 'slapd ldap',
    php: 'composer pear',
    postfix: 'aliases newaliases mailx',
    python: 'pip virtualenv gunicorn',
    samba: 'smb nmb winbind',
    ssh: 'openssh',
    systemd: 'daemon',
  }),
);

/** Many modules install these for their own needs. */
const TOOLS =
  /^(?:apt-transport-https|build-essential|ca-certificates|curl|g\+\+|gcc|git|gnupg2?|make|tar|unzip|wget)$/;

/** As `kubectl` is of `kubernetes`, and `sshd` of `ssh`. */
function isAkin(word: string, name: string): boolean {
  const length = Math.min(word.length, name.length, TELLING_LENGTH + 1);
  return length >= TELLING_LENGTH && word.slice(0, length) === name.slice(0, length);
}

/** Modules name their packages, services and files after themselves. */
function isNamedAfter(names: readonly string[], title: string): boolean {
  const words = title.toLowerCase().match(/[a-z]+/g) ?? [];
  const known = new Set(names.flatMap((name) => [name, ...(OTHER_NAMES.get(name)?.split(' ') ?? [])]));
  return [...known].some((name) => words.some((word) => isAkin(word, name)));
}

const listedIn = ({ project }: World): string[] => project.absentModules().map(({ name }) => name);

/** Whether the title is named after a module that the catalog uses and that is not installed. */
export function mayBeOfAbsentModule(world: World, title: string): boolean {
  const used = world.gaps.flatMap(({ kind, subject }) => (kind === 'absent' ? subject.split('::') : []));
  return isNamedAfter(used.length > 0 ? used : listedIn(world), title);
}

/** Of any that is not installed, since one module may include another, or of what such a module is given. */
export function mayBeOfListedModule(world: World, type: string, title: string): boolean {
  if (type.includes('::') || (type === 'package' && TOOLS.test(title))) return true;
  // An `apache::vhost` makes its docroot, and a user's account the folders in its home.
  const isBuiltOn = (text: string): boolean => text.length > TELLING_LENGTH && title.includes(text);
  const words = listedIn(world).flatMap((name) => name.split('_'));
  return isNamedAfter(words, title) || toldIn(world).some(isBuiltOn);
}
