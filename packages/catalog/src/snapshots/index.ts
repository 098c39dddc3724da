// Its own entry point, so that a check loads none of it.
import type { Analysis } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import type { Frame } from '../body/frame.ts';
import { createCatalogs } from '../catalogs.ts';
import { NEVER } from '../logic/condition.ts';
import { CodeSteps } from '../prints/code-steps.ts';
import { printsOf } from '../prints/prints.ts';
import { Steps } from '../prints/steps.ts';
import { redactorOf } from '../result/secrets.ts';
import type { Resource } from '../world/container.ts';
import { manifestsOf, type World } from '../world/world.ts';
import { absentModulesIn, heldModule } from './absent.ts';
import { Containment } from './containment.ts';
import { Declared, type Surroundings } from './declared.ts';
import { withheldIn } from './files.ts';
import type { Held, Snapshot, SnapshotOptions, Snapshots } from './model.ts';
import { Refreshes } from './refreshes.ts';
import { edgesOf } from './relations.ts';
import { stopsIn, unseenIn } from './unseen.ts';
import { View } from './view.ts';

export type * from './model.ts';

function declaredIn(around: Surroundings): Map<string, Declared> {
  const { view } = around;
  const { world } = view;
  const all = new Map<string, Declared>();
  const add = (key: string, resource: Resource, isExport: boolean): void => {
    if (!all.has(key)) all.set(key, new Declared(around, isExport));
    all.get(key)!.add(resource);
  };
  for (const resource of world.table.all) {
    const { type, title, when, realized, form } = resource;
    if (world.alive !== NEVER && !world.isPossible(when)) continue;
    const key = view.keyOf(type.name, title);
    if (realized !== NEVER) add(key, resource, false);
    if (form === 'exported') add(`@@${key}`, resource, true);
  }
  return all;
}

function rolesOf({ project, included, start: { entryPoint } }: World): string[] {
  if (entryPoint.kind === 'role') return [entryPoint.name];
  const { isRole } = project.entryPoints();
  return [...new Set(included.flatMap(({ by, state }) => (isRole(state.name) && !isRole(by.name) ? state.name : [])))];
}

function snapshotOf(world: World, outside: Frame): Snapshot {
  const view = new View(world);
  let withheld: Set<Resource> | undefined;
  const around = { view, containment: new Containment(view), withheld: () => (withheld ??= withheldIn(world)) };
  const declared = declaredIn(around);
  const resources = new Map<string, Held>(declared);
  const absentModules = new Map<string, Held>();
  for (const [name, use] of absentModulesIn(view)) absentModules.set(name, heldModule(view, outside, name, use));
  for (const [name, held] of absentModules) resources.set(`module\0${name}`, held);
  const viable = view.prints.ofCondition(world.alive);
  const relations = edgesOf(view);
  const unseen = unseenIn(view);
  // Each print is made now, so that the caller rests on all that they read.
  for (const { condition } of relations.values()) view.prints.ofCondition(condition);
  view.prints.restOnFiles();

  const { certname, hostname } = world.start;
  const gaps = groupBy(world.gaps, ({ kind }) => kind);
  let refreshes: Refreshes | undefined;
  return {
    entryPoint: world.start.entryPoint,
    manifests: Array.from(manifestsOf(world), ({ path }) => path),
    resources,
    relations,
    unseen,
    gaps: new Map(Array.from(gaps, ([kind, same]) => [kind, new Set(same.map(({ subject }) => subject))])),
    absentModules,
    viable,
    stops: stopsIn(view),
    roles: rolesOf(world),
    names: [...new Set([certname, hostname])].filter((name) => name !== undefined),
    refreshedBy: (key) =>
      (refreshes ??= new Refreshes(around, relations.values())).of(declared.get(key)?.declarations ?? []),
    redactor: () => redactorOf(world, [...new Set(world.dataHits.map(({ path }) => path))]),
  };
}

export function createSnapshots(analysis: Analysis): Snapshots {
  let latest: Snapshot | undefined;
  let otherThan: SnapshotOptions['otherThan'];
  const catalogs = createCatalogs(analysis, {
    tracing: {
      ofFrame: (frame) => new CodeSteps(frame),
      ofWorld: (world) => new Steps(Object.assign(world, { otherThan }), printsOf(world.universe)),
      onCompiled: (world, outside) => void (latest = snapshotOf(world, outside)),
    },
  });
  return {
    entryPoints: catalogs,
    take(entryPoint, options) {
      otherThan = options?.otherThan;
      catalogs.evaluate(entryPoint, options);
      return latest!;
    },
  };
}
