// Code that the evaluation did not follow, or not to its end. Whatever changes in it, or is given to it, may change the node.
import { capitalize } from '@pplint/analysis';
import { type Location, skeletonOf, type SourceFile } from '@pplint/project';
import { ALWAYS, NEVER } from '../logic/condition.ts';
import { describeCondition } from '../logic/describe.ts';
import type { Gap } from '../model.ts';
import { printOfAllData } from '../prints/data.ts';
import { printOfFile } from '../prints/names.ts';
import { digestOfAll } from '../prints/prints.ts';
import { printTitle, printValue } from '../values/print.ts';
import { placeOf, type Settings } from '../values/settings.ts';
import { Collected, isTitle } from '../values/value.ts';
import type { PrintedGap } from '../world/records.ts';
import { manifestsOf, type World } from '../world/world.ts';
import type { Stop, Unseen } from './model.ts';
import type { View } from './view.ts';

const REACHES_ABSENT = 'it may hold for what modules that are not installed declare';

const codeOf = (file: SourceFile): string => (file.recovered ? file.text : skeletonOf(file).text);

function describe({ kind, subject }: PrintedGap): Pick<Unseen, 'reference' | 'reason'> | undefined {
  if (kind === 'name') return { reference: subject, reason: 'the name is computed, so what it declares is not known' };
  if (kind === 'function') return { reference: `${subject}()`, reason: 'the function may declare resources' };
  if (kind === 'budget') return { reference: subject, reason: 'the code is not followed to its end' };
  const isCall = kind === 'absent' && subject.endsWith('()');
  return isCall
    ? { reference: subject, reason: 'the function is not installed, and may declare resources' }
    : undefined;
}

function brokenFileOf({ project }: World, { subject, at }: Gap): string {
  const found = subject.endsWith('()') ? project.findFunction(subject.slice(0, -2)) : project.findClass(subject);
  return (found.status === 'found' ? found.value.file.path : 'brokenFile' in found && found.brokenFile) || at!.path;
}

const printOfSettings = ({ prints }: View, { attributes }: Settings): string[] =>
  Array.from(attributes, ([name, { value, how }]) => `${name} ${how} ${prints.of(value)}`).sort();

/** Those that reach resources which are not seen. What one does to the others shows on them. */
function collectorsIn(view: View): Unseen[] {
  const { world, prints } = view;
  return [...world.collectors.keys()].flatMap((collector) => {
    const { isExported, onlyRealizes, settings, when, at } = collector;
    const acts = onlyRealizes || settings.attributes.size > 0;
    if (!isExported && !(acts && world.table.withoutCode.length > 0)) return [];
    const value = new Collected(collector);
    const print = digestOfAll(prints.of(value), printOfSettings(view, settings), prints.ofCondition(when));
    const reason = isExported ? 'what other nodes export is not known' : REACHES_ABSENT;
    return { reference: view.textOf(value), reason, print, when: view.when(when), at };
  });
}

/** Those in force for a class or defined type that is not installed. */
function defaultsIn(view: View): Unseen[] {
  const scopes = new Set(view.world.table.withoutCode.map(({ container }) => container));
  for (const { parent } of scopes) if (parent) scopes.add(parent);
  const all = [...scopes].flatMap(({ defaults = [], when }) =>
    Array.from(defaults).flatMap(([type, settings]): Unseen | [] => {
      const [first] = settings.attributes.values();
      if (!first) return [];
      const print = digestOfAll(type, printOfSettings(view, settings));
      const at = placeOf(first, first.valueRange);
      return { reference: `${capitalize(type)} { … }`, reason: REACHES_ABSENT, print, when: view.when(when), at };
    }),
  );
  return [...new Map(all.map((it) => [it.print, it])).values()];
}

export function unseenIn(view: View): Unseen[] {
  const { world, prints } = view;
  const { project, start } = world;
  const always = view.when(ALWAYS);
  const all = world.printedGaps.flatMap((gap): Unseen | [] => {
    const words = describe(gap);
    const print = gap.print + prints.ofCondition(gap.when);
    return words ? { ...words, print, when: view.when(gap.when), at: gap.at! } : [];
  });
  const add = (reference: string, reason: string, at: Location, ...basis: unknown[]): void =>
    void all.push({ reference, reason, at, when: always, print: digestOfAll(reference, basis) });

  for (const gap of world.gaps.filter(({ kind }) => kind === 'syntax')) {
    const path = brokenFileOf(world, gap);
    add(gap.subject, 'it does not parse, or cannot be read', { path, start: 0, end: 0 }, printOfFile(project, path));
  }
  for (const { what, by } of world.alive === NEVER ? [] : world.failures)
    if (by.isOpen && by.code && what.when === by.when)
      add(by.name, 'what follows a call of fail() in it is not evaluated', what.at, codeOf(by.code.file));
  if (!world.isFinished) {
    const at = { path: start.entryPoint.path, start: 0, end: 0 };
    const code = project.modules().flatMap((it) => project.manifestsOf(it).map((path) => printOfFile(project, path)));
    const reason = 'the code is too large to follow to its end';
    add(start.entryPoint.name, reason, at, Array.from(manifestsOf(world), codeOf), code, printOfAllData(project));
  }
  return [...all, ...collectorsIn(view), ...defaultsIn(view)];
}

export function stopsIn(view: View): Stop[] {
  const { world, label } = view;
  const { conditions, alive } = world;
  const calls = world.failures.flatMap(({ what: { message, when, at } }): Stop | [] => {
    if (message === undefined || !conditions.isOnFacts(when)) return [];
    const text = isTitle(message) ? printTitle(message, label) : printValue(message, label);
    const { print } = view.when(when);
    const words = when === ALWAYS ? undefined : describeCondition(conditions, when, label);
    return {
      message: text,
      when: { print, text: words },
      kind: conditions.overlap(when, alive) ? 'doubted' : 'fail',
      at,
    };
  });
  const broken = world.gaps.flatMap((gap): Stop | [] => {
    const path = gap.kind === 'syntax' ? brokenFileOf(world, gap) : undefined;
    const [error] = (path && world.project.source(path)?.errors) || [];
    if (!error) return [];
    const at = { path: path!, start: error.start, end: error.end };
    return { message: `${gap.subject} does not parse`, when: view.when(ALWAYS), kind: 'syntax', at };
  });
  return [...calls, ...broken];
}
