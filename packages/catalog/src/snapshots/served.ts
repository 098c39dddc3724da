// The files that a resource has the server send. They are no part of a catalog, and yet change the node.
import { perObject } from '@pplint/base/collections';
import { singleQuoted } from '@pplint/grammar/quoting';
import { baseName, joinPath, type Project, relativePath } from '@pplint/project';
import { assetsLike } from '../prints/assets.ts';
import type { Outline } from '../prints/data.ts';
import { outlinesOf } from '../prints/lookups.ts';
import { printOfFile } from '../prints/names.ts';
import { digestOfAll } from '../prints/prints.ts';
import { fromData } from '../values/print.ts';
import type { Value } from '../values/value.ts';
import type { Examined } from '../world/examined.ts';
import type { Setting, Shown } from './model.ts';

/** With or without a server's name. */
const MODULE_URL = /^puppet:\/\/[^/]*\/modules\/+/;

function addressesIn(value: Value): Outline[] {
  return outlinesOf(value).flatMap(([first = '', ...rest]) =>
    MODULE_URL.test(first) ? [[first.replace(MODULE_URL, '').replaceAll('%20', ' '), ...rest]] : [],
  );
}

/** Any attribute may hold one, since a defined type that is not installed can name it as it likes. */
export const addressesOf = perObject(({ settings }: Examined): readonly Outline[] =>
  [...settings.attributes.values()].flatMap(({ value }) => addressesIn(value)),
);

/** All that it may be served. */
export const servedBy = (project: Project, examined: Examined): string[] =>
  addressesOf(examined).flatMap((outline) => assetsLike(project, 'files', outline));

const digests = perObject((project: Project) =>
  project.inputs.memo((paths: readonly string[]) => digestOfAll(paths.map((it) => [it, printOfFile(project, it)]))),
);

/** Of the same. A folder may hold thousands of files, and be served to every node. */
export function printOfServed(project: Project, examined: Examined): string {
  let print = '';
  for (const outline of addressesOf(examined)) print += digests(project)(assetsLike(project, 'files', outline));
  return print;
}

function contentOf(project: Project, path: string): Shown {
  const content = project.inputs.read(path);
  const isText = typeof content === 'string';
  return {
    print: printOfFile(project, path),
    text: isText ? singleQuoted(content) : `what is not shown, as ${content.message}`,
    value: isText ? content : undefined,
    isKnown: isText || content.digest !== undefined,
    isSet: true,
    isSensitive: false,
    pieces: isText ? [content] : undefined,
  };
}

function nameOf(project: Project, path: string): string {
  const module = project.moduleOf(path);
  return module ? `${module.name}/${relativePath(joinPath(module.directory, 'files'), path)}` : baseName(path);
}

/**
 * The files as settings of their own, given the resource's attributes. Where its source is known and is one file, that
 * is its `content`, so a move between that attribute and a source has a diff too.
 */
export function servedSettings(
  project: Project,
  paths: readonly string[],
  own: ReadonlyMap<string, Setting>,
): Map<string, Setting> {
  const sources = own.get('source')?.cases ?? [];
  // The agent takes the first source that exists.
  const taken = sources.map(({ shown }) => {
    const found = addressesIn(fromData(shown?.value ?? null)).map((outline) => assetsLike(project, 'files', outline));
    return own.has('sourceselect') ? found.flat() : (found.find(({ length }) => length > 0) ?? []);
  });
  const isKnown = sources.length > 0 && sources.every(({ shown }) => shown?.isKnown ?? true);
  const isContent = isKnown && !own.has('content') && !own.has('recurse') && taken.every(({ length }) => length < 2);
  if (isContent && taken.flat().length > 0) {
    const cases = sources.map(({ when }, at) => ({ when, shown: taken[at]!.map((it) => contentOf(project, it))[0] }));
    return new Map([['content', { cases, served: taken.flat() }]]);
  }
  const isGuess = !isKnown || sources.length > 1;
  const settingOf = (path: string): Setting => ({
    cases: [{ when: undefined, shown: contentOf(project, path) }],
    served: [path],
    isGuess,
  });
  return new Map(
    (isGuess ? paths : taken.flat()).map((path) => [`content of ${nameOf(project, path)}`, settingOf(path)]),
  );
}
