// A module that is not installed does what its pin, its arguments and its data make it do.
import { singleQuoted } from '@pplint/grammar/quoting';
import type { Location } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { lookUp } from '../body/hiera.ts';
import { ALWAYS, not } from '../logic/condition.ts';
import { keysLike } from '../prints/data.ts';
import { absentHomesOf, moduleNameOf, pinOf } from '../prints/names.ts';
import { digestOfAll } from '../prints/prints.ts';
import { placeIn } from '../values/data.ts';
import type { Option } from '../values/value.ts';
import type { Held, Setting } from './model.ts';
import { addressesOf } from './served.ts';
import type { View } from './view.ts';

/** Where it is first used. It is only a guess for a name without a namespace, which any module may define. */
interface Use {
  readonly at: Location;
  readonly isGuess: boolean;
}

export function absentModulesIn({ world }: View): Map<string, Use> {
  const { project, table } = world;
  const uses = new Map<string, Use>();
  const note = (homes: readonly string[], at: Location): void => {
    for (const name of homes) if (uses.get(name)?.isGuess ?? true) uses.set(name, { at, isGuess: homes.length > 1 });
  };
  for (const { type, title, at } of table.withoutCode) {
    const isClass = type.name === 'class';
    const isMissing = isClass ? world.classes.get(title as string)?.isMissing : type.status === 'missing';
    if (!isMissing) note(absentHomesOf(project, isClass ? `${title as string}::` : type.name), at);
  }
  for (const { examined, at } of table.types.get('file')?.resources ?? [])
    for (const [first] of addressesOf(examined))
      if (first!.includes('/')) note(absentHomesOf(project, `${moduleNameOf(first!.split('/', 1)[0]!)}::`), at);
  return uses;
}

/** What Hiera gives the node for each key in the module's namespace. */
function dataOf(outside: Frame, module: string): Map<string, Option[]> {
  const entries = keysLike(outside.project, [`${module}::`, undefined]).map((key): [string, Option[]] => {
    const { value, found } = lookUp(outside, { key, when: ALWAYS, hasDefault: true });
    return [
      key,
      [
        { when: found, value },
        { when: not(found), value: undefined },
      ],
    ];
  });
  return new Map(entries);
}

export function heldModule(view: View, outside: Frame, name: string, { at, isGuess }: Use): Held {
  const { world } = view;
  const { project } = world;
  const { print, text = 'an unknown version' } = pinOf(project, name);
  const pin = { ...view.show(text), print, text: singleQuoted(text), isKnown: false };
  const settings = new Map<string, Setting>([['module version', { cases: [{ when: undefined, shown: pin }] }]]);
  for (const [key, options] of isGuess ? [] : dataOf(outside, name))
    settings.set(key, { cases: view.casesOf(options) });
  const prints = Array.from(settings, ([key, { cases }]) => [
    key,
    cases.map((it) => [it.when?.print, it.shown?.print]),
  ]);
  const declaration = project.moduleStatuses().get(name)?.declaration;
  return {
    kind: 'module',
    type: 'class',
    title: view.show(name),
    reference: view.referenceOf('class', name),
    print: digestOfAll(prints),
    when: view.when(ALWAYS),
    at,
    hidesContent: false,
    settings: () => settings,
    containers: () => [],
    modules: () => [],
    sources: (attribute) => [
      world.dataHits.flatMap(({ key, path, node }) => (key === attribute ? placeIn(path, node) : [])),
      declaration ? [declaration.ref ?? declaration.version ?? declaration, { path: declaration.path }] : [],
    ],
  };
}
