import type { CatalogResource } from '@pplint/catalog';
import { normalName } from '@pplint/grammar/names';
import { listOf } from '../arguments.ts';
import type { Options, Values } from '../command.ts';

export const NARROWING_OPTIONS = {
  type: { value: 'TYPE,...', help: 'Show only resources of these types' },
  title: { value: 'PATTERN', help: "Show only resources with this title, in which '*' stands for any text" },
  class: { value: 'NAME,...', help: 'Show only what these classes declare, and those named below them' },
} as const satisfies Options;

/** `parts` are what stands between the stars of a pattern. */
export function fits(text: string, [first = '', ...parts]: readonly string[]): boolean {
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) {
    const found = at < 0 ? -1 : text.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && text.slice(at).endsWith(last);
}

/** The class that it is, or whose body declares it, also through defined types. */
const classOf = (resource: CatalogResource | undefined): string | undefined =>
  resource && (resource.type === 'class' ? resource.title : classOf(resource.container));

/** Whether a resource meets all the options that are given. */
export function narrowingBy(values: Values<typeof NARROWING_OPTIONS>): (resource: CatalogResource) => boolean {
  const [types, classes] = [values.type, values.class].map((list) => (list ? listOf(list).map(normalName) : undefined));
  const title = values.title?.split('*');
  return (resource) =>
    (types?.includes(resource.type) ?? true) &&
    (title === undefined || fits(resource.title, title)) &&
    (classes?.some((name) => `${classOf(resource) ?? ''}::`.startsWith(`${name}::`)) ?? true);
}
