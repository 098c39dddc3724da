// The fragments of puppetlabs/concat, which find their file by its title or path. It need not be installed.
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Gap } from '../model.ts';
import { placeOf } from '../values/settings.ts';
import type { Resource } from '../world/container.ts';
import { declarationOf } from '../world/describe.ts';
import type { World } from '../world/world.ts';
import { isSlip } from './titles.ts';
import { isOutOfReach } from './unseen.ts';

/** Names that differ only in these characters get the same tag, which also joins them. */
const tagOf = (name: string): string => name.replaceAll(/[\\/:~\s+*()@]/g, '_');

const resourcesOf = ({ table }: World, type: string): readonly Resource[] => table.types.get(type)?.resources ?? [];

/** Whether something that was not seen, other than the module itself, may well declare the file. */
function mayBeUnseen(world: World, target: string, when: Condition): boolean {
  const isOfConcat = ({ kind, subject }: Gap): boolean =>
    subject === 'concat::fragment' || (kind === 'absent' && subject === 'concat');
  if (world.gaps.every(isOfConcat)) return false;
  return world.conditions.forLikely(when) === NEVER || !isOutOfReach(world, 'concat', target);
}

export function checkFragments(world: World): void {
  const fragments = resourcesOf(world, 'concat::fragment');
  if (!world.isFinished || fragments.length === 0) return;
  const files = [...resourcesOf(world, 'concat'), ...resourcesOf(world, 'concat_file')];
  const byTag = new Map<string, { readonly name: string; readonly file: Resource }>();
  let hasVagueFile = false;
  for (const file of files) {
    hasVagueFile ||= file.isOpen;
    for (const name of [file.title, file.get('path'), file.type.name === 'concat' ? undefined : file.get('tag')]) {
      if (typeof name === 'string') byTag.set(tagOf(name), { name, file });
      else hasVagueFile ||= name !== undefined;
    }
  }
  for (const { attributes, realized, declaredBy } of fragments) {
    const attribute = attributes.get('target');
    const target = attribute?.value;
    if (realized === NEVER || typeof target !== 'string' || byTag.has(tagOf(target))) continue;
    const similar = [...byTag.values()].find(({ name }) => isSlip(target, name))?.file;
    if (!similar && (hasVagueFile || mayBeUnseen(world, target, realized))) continue;
    world.suspect(
      {
        at: placeOf(attribute!, attribute!.valueRange),
        detail: { kind: 'strayFragment', target, similar: similar && declarationOf(world, similar) },
        when: realized,
        reach: realized,
        value: target,
      },
      declaredBy,
    );
  }
}
