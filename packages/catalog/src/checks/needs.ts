// What the agent puts before a resource of Puppet's own types, or of stdlib's and concat's, going by its attributes.
import { perObject } from '@pplint/base/collections';
import { ALWAYS } from '../logic/condition.ts';
import type { Universe } from '../universe.ts';
import { forEachItem, hasChoice } from '../values/choices.ts';
import { keyOf } from '../values/symbols.ts';
import { isTitle, List, type Option, Text, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Need } from '../world/examined.ts';
import { withoutEndSlash } from '../world/table.ts';

type Read = (resource: Resource) => Value;

const first = (value: Value): Value => (value instanceof List ? value.items[0] : value);
const given =
  (name: string): Read =>
  (resource) =>
    resource.get(name);
/** An attribute that has a default, unless it is among some that are not known. */
const givenOr =
  (name: string, fallback: Read): Read =>
  (resource) =>
    resource.get(name) ?? (resource.isOpen ? undefined : fallback(resource));
const nameOf: Read = givenOr('name', ({ title }) => title);

/** The files that the lines of a command start with. Of an array, the rest are arguments. */
function programsIn(command: Value, pattern: RegExp): Value[] {
  const line = first(command);
  // The last word before what is not known may go on.
  const text =
    line instanceof Text && typeof line.parts[0] === 'string' ? line.parts[0].replace(/(?<!\S)\S*$/, '') : line;
  return typeof text === 'string' ? (text.match(pattern) ?? []) : [];
}

const PROGRAM = /^(?:\/|[a-z]:[\\/])\S+/gim;
const QUOTED_OR_PROGRAM = new RegExp(`(?<=^")[^"]+(?=")|${PROGRAM.source}`, 'gim');

const programs: Read = (resource) => {
  const tests = ['onlyif', 'unless']
    .map((name) => resource.get(name))
    .flatMap((it) => (it instanceof List ? it.items : [it]));
  const command = givenOr('command', nameOf)(resource);
  return new List([...programsIn(command, QUOTED_OR_PROGRAM), ...tests.flatMap((test) => programsIn(test, PROGRAM))]);
};

/** `ensure => '/a'` is the old way to write a link. */
const linkTarget: Read = (resource) => {
  const ensure = resource.get('ensure');
  return typeof ensure === 'string' && ensure.startsWith('/') ? ensure : resource.get('target');
};

const policyFile = givenOr('selmodulepath', (resource) => {
  const [directory = '/usr/share/selinux/targeted', name] = [resource.get('selmoduledir'), nameOf(resource)];
  return typeof directory === 'string' && typeof name === 'string' ? `${directory}/${name}.pp` : undefined;
});

/** For each type, the types of what it comes after, and where their titles are read. */
export const NEEDS: ReadonlyMap<string, readonly (readonly [type: string, read: Read])[]> = new Map(
  Object.entries({
    file: [
      ['user', (file) => first(file.get('owner'))],
      ['group', (file) => first(file.get('group'))],
      ['file', linkTarget],
    ],
    exec: [
      ['user', given('user')],
      ['file', given('cwd')],
      ['file', programs],
    ],
    user: [
      ['group', given('gid')],
      ['group', given('groups')],
    ],
    package: [
      ['file', given('responsefile')],
      ['file', given('adminfile')],
      ['file', given('source')],
    ],
    cron: [['user', givenOr('user', () => 'root')]],
    ssh_authorized_key: [['user', given('user')]],
    selmodule: [['file', policyFile]],
    file_line: [['file', given('path')]],
    concat_file: [['file', given('path')]],
  }),
);

export function pathOf(resource: Resource): string | undefined {
  const path = resource.get('path') ?? resource.get('name') ?? resource.title;
  const isPlain = typeof path === 'string' || (path instanceof Text && !hasChoice(path));
  return isPlain && !resource.isOpen ? withoutEndSlash(keyOf(path)) : undefined;
}

/** The directories that it lies in, the nearest first. */
export function* directoriesAround(path: string): Generator<string> {
  while (path.includes('/') && path !== '/') yield (path = path.slice(0, path.lastIndexOf('/')) || '/');
}

const OF_WINDOWS = /^(?:[a-z]:[\\/]|\\\\\w)/i;

/** Windows takes either separator, so a directory there may be declared with either. */
function titlesAround(path: string): Iterable<string> {
  if (!OF_WINDOWS.test(path)) return directoriesAround(path);
  const directories = [...directoriesAround(path.replaceAll('\\', '/').replace(/\/+$/, ''))];
  return directories.flatMap((it) => (/^\/*$/.test(it) ? [] : [...new Set([it, it.replaceAll('/', '\\')])]));
}

/** Makes each need once, so that a catalog looks it up once. */
class Needs {
  readonly #named = new Map<string, Need>();
  readonly #directories = new Map<string, Need>();

  named(type: string, title: string): Need {
    const key = `${type} ${title}`;
    let need = this.#named.get(key);
    if (!need) this.#named.set(key, (need = { type, title, otherwise: undefined }));
    return need;
  }

  /** The nearest of the directories that it lies in. */
  around(path: string): Need | undefined {
    const unmade: string[] = [];
    let need: Need | undefined;
    for (const directory of titlesAround(path)) {
      if ((need = this.#directories.get(directory))) break;
      unmade.push(directory);
    }
    for (const title of unmade.reverse())
      this.#directories.set(title, (need = { type: 'file', title, otherwise: need }));
    return need;
  }
}

const needsIn = perObject((_universe: Universe) => new Needs());

export function needsOf(resource: Resource, universe: Universe): Option<Need>[] {
  const all = needsIn(universe);
  const needs: Option<Need>[] = [];
  for (const [type, read] of NEEDS.get(resource.type.name)!) {
    forEachItem(read(resource), (title, conditions) => {
      // Digits are an id, and no name.
      if (!isTitle(title) || hasChoice(title) || /^\d+$/.test(keyOf(title))) return;
      const when = conditions.reduce((both, one) => universe.conditions.and(both, one), ALWAYS);
      needs.push({ when, value: all.named(type, keyOf(title)) });
    });
  }
  const directory = resource.type.name === 'file' ? all.around(pathOf(resource) ?? '') : undefined;
  return directory ? [...needs, { when: ALWAYS, value: directory }] : needs;
}
