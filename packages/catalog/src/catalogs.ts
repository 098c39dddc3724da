import type { Analysis } from '@pplint/analysis';
import { normalName } from '@pplint/grammar/names';
import { countOfGiveUps, hideInGiveUps, type Start } from '@pplint/project';
import type { CodeTrail, Frame, Journal } from './body/frame.ts';
import { compile } from './compile.ts';
import { Definitions } from './definitions.ts';
import { Evaluator } from './evaluator.ts';
import type { Catalog, Catalogs, EntryPoint, EvaluateOptions } from './model.ts';
import { EvaluatedCatalog } from './result/catalog.ts';
import { redactorOf } from './result/secrets.ts';
import { type Policy, Universe } from './universe.ts';
import type { Trail } from './values/trail.ts';
import { World } from './world/world.ts';

interface CatalogsOptions {
  /** It changes no result. Tests turn it off to show that. */
  readonly isMemoOn?: boolean;
  /** @internal */
  readonly tracing?: Tracing;
}

/** @internal Follows the evaluations for a comparison of revisions, or for an editor. */
export interface Tracing {
  readonly ofFrame?: (frame: Frame) => CodeTrail;
  readonly ofWorld?: (world: World) => Trail;
  readonly journalOf?: (frame: Frame) => Journal;
  /** `outside` is in the scope of the node. */
  readonly onCompiled: (world: World, outside: Frame) => void;
}

/** Gives the evaluator of a policy. All share one universe, until a file changes or it is full. */
function sharedEvaluators(
  analysis: Analysis,
  definitions: Definitions,
  { isMemoOn = true, tracing }: CatalogsOptions,
): (policy: Policy) => Evaluator {
  const { inputs } = analysis.project;
  let current:
    { readonly revision: number; readonly universe: Universe; readonly byPolicy: Map<string, Evaluator> } | undefined;
  return (policy) => {
    if (current?.revision !== inputs.revision || current.universe.isFull)
      current = { revision: inputs.revision, universe: new Universe(analysis, definitions), byPolicy: new Map() };
    const { universe, byPolicy } = current;
    const key = Object.values(policy).join();
    if (!byPolicy.has(key))
      byPolicy.set(key, new Evaluator(universe, policy, isMemoOn, tracing?.ofFrame, tracing?.journalOf));
    return byPolicy.get(key)!;
  };
}

/** Marks the id of a class that is evaluated as `include` would, and not with unknown arguments. */
const INCLUDED = 'include ';

export function createCatalogs(analysis: Analysis, settings: CatalogsOptions = {}): Catalogs {
  const { project } = analysis;
  const definitions = new Definitions(analysis);
  const site = project.entryPoints();
  const evaluatorFor = sharedEvaluators(analysis, definitions, settings);

  function startOf(entryPoint: EntryPoint): Start {
    const { id, kind } = entryPoint;
    if (id.startsWith(INCLUDED))
      return { entryPoint, isAnyNode: true, ignoresUnseenData: project.mainManifests().length === 0 };
    if (kind === 'class' || kind === 'define')
      return {
        entryPoint,
        isAlone: true,
        hasUnknownCallers: true,
        block: kind === 'class' && !project.isThirdParty(entryPoint.path) ? site.baseOfAll() : undefined,
      };
    return site.startOf(entryPoint);
  }

  function evaluate(start: Start, options: EvaluateOptions, isDoubted = false): Catalog {
    const { isAlone = false, ignoresUnseenData = false } = start;
    const unseen = ignoresUnseenData ? 'absent' : isAlone || isDoubted ? 'doubted' : 'assumed';
    const hasFacts = (start.facts ?? options.facts) !== undefined;
    const evaluator = evaluatorFor({ isAlone, hasFacts, unseen, skipsText: options.skipsText ?? false });
    const world = new World(evaluator.universe, evaluator.policy, start, evaluator, options);
    world.trail = settings.tracing?.ofWorld?.(world);
    const giveUps = countOfGiveUps();
    const scope = compile(world, evaluator);
    settings.tracing?.onCompiled(world, evaluator.frameIn(world, scope));
    evaluator.universe.noteCatalog(world.table.all.length);
    const catalog = new EvaluatedCatalog(world, {
      frame: () => evaluator.frameIn(world, scope),
      withoutAssumptions: () => (options.isGlance ? undefined : evaluate(start, options, true)),
    });
    if (countOfGiveUps() !== giveUps) hideInGiveUps(redactorOf(world, catalog.hieraFiles).hide);
    return catalog;
  }

  return {
    siteEntryPoints: site.all,
    inOrderOfRoles: site.inOrderOfRoles,

    entryPointsIn: (path) =>
      project.definitionsIn(path).flatMap(({ name, node }) => {
        const kind =
          node.type === 'ClassDefinition' ? 'class' : node.type === 'DefineDefinition' ? 'define' : undefined;
        const found = kind && (kind === 'class' ? project.findClass(name) : project.findDefine(name));
        // One that Puppet would never load, as in a hidden module, cannot be declared by its name.
        return found?.status === 'found' && found.value.node === node
          ? [{ id: `${kind} ${name}`, kind: kind!, name, path }]
          : [];
      }),

    findEntryPoint(written) {
      const known = site.known(written);
      if (known) return known;
      const name = normalName(written);
      const found = project.findClass(name);
      if (found.status === 'found') return { id: INCLUDED + name, kind: 'class', name, path: found.value.file.path };
      const define = project.findDefine(name);
      if (define.status === 'found')
        return { id: `define ${name}`, kind: 'define', name, path: define.value.file.path };
      return written.includes('::') ? undefined : site.forNode(written);
    },

    evaluate(entryPoint, options = {}) {
      const { factSet, variables } = options;
      const start = startOf(entryPoint);
      const given = {
        ...(factSet && { facts: () => factSet }),
        ...(variables && { variables: new Map([...(start.variables ?? []), ...variables]) }),
      };
      return evaluate({ ...start, ...given }, options);
    },
  };
}
