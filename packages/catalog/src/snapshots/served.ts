// The files that a resource has the server send. They are no part of a catalog, and yet change the node.
import { perObject } from '@pplint/base/collections';
import { singleQuoted } from '@pplint/grammar/quoting';
import { type Project, relativePath } from '@pplint/project';
import { assetsLike } from '../prints/assets.ts';
import type { Outline } from '../prints/data.ts';
import { outlinesOf } from '../prints/lookups.ts';
import { printOfFile } from '../prints/names.ts';
import { List, type Value } from '../values/value.ts';
import type { Examined } from '../world/examined.ts';
import type { Setting } from './model.ts';

/** With or without a server's name. */
const MODULE_URL = /^puppet:\/\/[^/]*\/modules\/+/;

/** Any attribute may hold such an address, since a defined type that is not installed can name it as it likes. */
export const addressesOf = perObject(({ settings }: Examined): readonly Outline[] =>
  [...settings.attributes.values()].flatMap(({ value }) =>
    outlinesOf(value).flatMap(([first, ...rest]) =>
      first !== undefined && MODULE_URL.test(first)
        ? [[first.replace(MODULE_URL, '').replace(/%20/g, ' '), ...rest]]
        : [],
    ),
  ),
);

/** The agent takes the first source that exists. */
function takesFirst({ settings: { attributes } }: Examined): boolean {
  const source: Value = attributes.get('source')?.value;
  return source instanceof List && source.known && !attributes.has('sourceselect');
}

export function servedBy(project: Project, examined: Examined): readonly string[] {
  const found = addressesOf(examined).map((outline) => assetsLike(project, 'files', outline));
  return takesFirst(examined) ? (found.find(({ length }) => length > 0) ?? []) : found.flat();
}

export function nameOfServed(project: Project, path: string): string {
  const module = project.moduleOf(path)!;
  return `content of ${module.name}/${relativePath(module.directory, path).replace(/^files\//, '')}`;
}

export function settingOfServed(project: Project, path: string): Setting {
  const content = project.inputs.read(path);
  const isText = typeof content === 'string';
  const shown = {
    print: printOfFile(project, path),
    text: isText ? singleQuoted(content) : `a file that is not shown: ${content.message}`,
    value: isText ? content : undefined,
    isKnown: isText || content.digest !== undefined,
    isSet: true,
    isSensitive: false,
    pieces: isText ? [content] : undefined,
  };
  return { cases: [{ when: undefined, shown }], served: path };
}
