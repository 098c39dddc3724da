import { walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { shortRoleName } from '@pplint/project';
import type { Start } from './entry-points.ts';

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
export function roleKeyOf(start: Start): string {
  const names = classesOf(start);
  const roles = names.flatMap((name) => shortRoleName(name) || []);
  return (roles.length > 0 ? roles : names).join(' ');
}
