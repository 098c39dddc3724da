// The attributes that name another resource by its title alone: a class's stage, and a file's bucket.
import { quote } from '@pplint/grammar/quoting';
import type { Location } from '@pplint/project';
import { type Condition, NEVER } from '../logic/condition.ts';
import { placeOf } from '../values/settings.ts';
import type { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';

/** Under which no such resource is declared, nor could be by what is not seen. */
function absenceOf({ conditions, table, open }: World, type: string, title: string, when: Condition): Condition {
  const unseen = conditions.or(open, table.mayHave(conditions, type, title));
  return conditions.without(when, conditions.or(unseen, table.find(type, title)?.when ?? NEVER));
}

function suspect(world: World, resource: Resource, at: Location, when: Condition, message: string, help: string): void {
  const detail = { kind: 'attributeValue', attribute: undefined, message, help } as const;
  world.suspect({ at, detail, when, reach: resource.realized, value: undefined }, resource.declaredBy);
}

/** One that the declaration names, and that is nowhere, is an unresolved reference. */
function checkStage(world: World, resource: Resource): void {
  const title = resource.getBound('stage');
  if (typeof title !== 'string') return;
  const given = resource.attributes.get('stage');
  if (!given) {
    const { path, range } = resource.body!.variables.get('stage')!;
    const when = absenceOf(world, 'stage', title, resource.when);
    const message = `the stage ${quote(title)} is not declared`;
    return suspect(world, resource, placeOf({ path }, range), when, message, 'declare it before the class');
  }
  // The classes of an ENC are evaluated later than they are declared.
  const holders = given.path.endsWith('.pp') && world.open === NEVER ? world.table.find('stage', title)?.targets : [];
  if (!holders?.length || holders.some((holder) => holder.resource.index < resource.index)) return;
  const message = `the stage ${quote(title)} is declared only after this class`;
  suspect(world, resource, placeOf(given, given.valueRange), resource.when, message, 'declare it first');
}

function checkBucket(world: World, resource: Resource): void {
  const backup = resource.attributes.get('backup');
  const title = backup?.value;
  if (typeof title !== 'string' || /^(?:\.|(?:true|false|puppet|)$)/.test(title)) return;
  const when = absenceOf(world, 'filebucket', title, resource.realized);
  const help = "declare it; a suffix for a copy beside the file begins with '.'";
  suspect(
    world,
    resource,
    placeOf(backup!, backup!.valueRange),
    when,
    `the filebucket ${quote(title)} is not declared`,
    help,
  );
}

export function checkTitlesInAttributes(world: World): void {
  if (!world.isFinished) return;
  for (const resource of world.table.of('class').resources) checkStage(world, resource);
  for (const resource of world.table.types.get('file')?.resources ?? []) checkBucket(world, resource);
}
