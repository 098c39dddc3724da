import { walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Start } from './model.ts';
import type { SiteRoles } from './site-roles.ts';

/** The classes that a node is given, as far as that shows without an evaluation. `role(web)` counts as `role::web`. */
function classesOf({ role, enc, block }: Start): string[] {
  if (role !== undefined) return [role];
  const names = enc?.classes.map(({ name }) => name) ?? [];
  if (!block) return names;
  walk(block.node.body, (node) => {
    const named = node.type === 'Call' ? node.arguments : [];
    for (const it of named) if (it.type === 'Name' || it.type === 'String') names.push(normalName(it.value));
  });
  return names;
}

/** Sorting by it brings together the nodes of one role, and the roles that are named alike. */
export function roleKeyOf(start: Start, siteRoles: SiteRoles): string {
  const names = classesOf(start);
  const roles = names.flatMap((name) => siteRoles.shortNameOf(name) || []);
  return (roles.length > 0 ? roles : names).join(' ');
}
