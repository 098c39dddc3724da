import { type Analysis } from '@pplint/analysis';
import { flatMap, normalName, perObject } from '@pplint/grammar/common';
import { BUDGETS } from './budgets.ts';
import { Definitions } from './definitions.ts';
import { Site, type Start, startsApart } from './entry-points.ts';
import { Evaluation } from './evaluation.ts';
import { ALWAYS } from './logic/conditions.ts';
import { Mentions } from './mentions.ts';
import type { Catalog, Catalogs, EntryPoint, EvaluateOptions } from './model.ts';
import { compile, compileClasses } from './phases/compile.ts';
import { EvaluatedCatalog } from './result.ts';

/** Marks the id of a class that is evaluated as `include` would, and not with unknown arguments. */
const INCLUDED = 'include ';
const asSet = perObject((names: readonly string[]): ReadonlySet<string> => new Set(names));

export function createCatalogs(analysis: Analysis): Catalogs {
  const { project } = analysis;
  const definitions = new Definitions(analysis);
  const mentions = new Mentions(project);
  const site = project.inputs.lazy(() => new Site(analysis));
  const starts = project.inputs.lazy(() => new Map([...site().nodes(), ...startsApart(analysis)]));

  // Two nodes stand for the others in what all have in common.
  const samples = project.inputs.lazy(() => {
    const nodes = [...starts().values()];
    return nodes.length > BUDGETS.fullNodes ? [nodes[0]!, nodes[nodes.length >> 1]!] : [];
  });
  const sharedClasses = project.inputs.lazy((): readonly string[] | null => {
    const [first, second] = samples().map((start) => {
      const run = new Evaluation(analysis, definitions, start, {});
      compileClasses(run);
      return run;
    });
    if (first?.open !== ALWAYS || second?.open !== ALWAYS) return null;
    return [...first.classes.keys()].filter((name) => second.classes.has(name));
  });

  function startOf(entryPoint: EntryPoint): Start {
    const { id, kind, name } = entryPoint;
    if (id.startsWith(INCLUDED))
      return { entryPoint, isAnyNode: true, ignoresUnseenData: project.mainManifests().length === 0 };
    if (kind === 'class' || kind === 'define') return { entryPoint, isAlone: true, hasUnknownCallers: true };
    if (kind === 'role') return site().role(entryPoint);
    return starts().get(id) ?? site().named(name) ?? { entryPoint, hasUnknownCallers: true };
  }

  function evaluate(start: Start, options: EvaluateOptions): Catalog {
    const run = new Evaluation(analysis, definitions, start, options);
    const isSample = start.isAlone || options.isThorough || samples().includes(start);
    const shared = isSample ? null : run.remember('shared classes', sharedClasses);
    if (shared) run.shared = asSet(shared);
    compile(run);
    const withOtherArguments = (): Catalog | undefined =>
      !start.doubtsDefaults && site().mayHaveUnseenEnc(start)
        ? evaluate({ ...start, doubtsDefaults: true }, { ...options, isThorough: !shared })
        : undefined;
    return new EvaluatedCatalog(run, mentions, withOtherArguments);
  }

  return {
    siteEntryPoints: () => [...Array.from(starts().values(), ({ entryPoint }) => entryPoint), ...site().roles()],

    entryPointsIn: (path) =>
      flatMap(project.definitionsIn(path), ({ name, node }) => {
        const kind =
          node.type === 'ClassDefinition' ? 'class' : node.type === 'DefineDefinition' ? 'define' : undefined;
        const found = kind && (kind === 'class' ? project.findClass(name) : project.findDefine(name));
        // One that Puppet would never load, as in a hidden module, cannot be declared by its name.
        return found?.status === 'found' && found.value.node === node
          ? [{ id: `${kind} ${name}`, kind: kind!, name, path }]
          : [];
      }),

    findEntryPoint(written) {
      const node = starts().get(`node ${written}`);
      if (node) return node.entryPoint;
      const name = normalName(written);
      const found = project.findClass(name);
      if (found.status === 'found') return { id: INCLUDED + name, kind: 'class', name, path: found.value.file.path };
      const define = project.findDefine(name);
      if (define.status === 'found')
        return { id: `define ${name}`, kind: 'define', name, path: define.value.file.path };
      return written.includes('::') ? undefined : site().named(written)?.entryPoint;
    },

    evaluate: (entryPoint, options = {}) => evaluate(startOf(entryPoint), options),
  };
}
