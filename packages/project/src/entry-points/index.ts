import { counted } from '@pplint/base/wording';
import type { BlindSpot } from '../blind-spot.ts';
import type { ProjectOptions } from '../model.ts';
import { relativePath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { classificationOf } from './classification.ts';
import { mayBeNode, shortName } from './hosts.ts';
import { MainManifest } from './main-manifest.ts';
import type { EntryPoint, EntryPoints, FactSet, Start } from './model.ts';
import { FactFiles, isFactOfSomeNode } from './real-facts.ts';
import { roleKeyOf } from './role-order.ts';
import { isSampleHost, SampleHosts } from './sample-hosts.ts';
import { SiteRoles } from './site-roles.ts';

/** The nodes of the manifests that are applied alone, beside the site's own. */
function* startsApart(project: Project): Generator<[string, Start]> {
  for (const manifests of project.mainManifestGroups().slice(1)) {
    for (const start of new MainManifest(project, manifests).nodes().values()) {
      if (start.isImplied || start.enc) continue;
      const name = `${start.entryPoint.name} of ${relativePath(project.root, manifests[0]!)}`;
      const id = `node ${name}`;
      yield [id, { ...start, manifests, entryPoint: { ...start.entryPoint, id, name } }];
    }
  }
}

export function createEntryPoints(project: Project, options: ProjectOptions): EntryPoints {
  const { inputs } = project;
  const main = inputs.lazy(() => new MainManifest(project));
  const nodes = inputs.lazy(() => new Map([...main().nodes(), ...startsApart(project)]));
  const roles = inputs.lazy(() => {
    const { files, blocks, byDefault } = main();
    const classification = inputs.lazy(() => classificationOf(project, files, blocks));
    return new SiteRoles(project, classification, byDefault);
  });
  const samples = inputs.lazy(() => new SampleHosts(project, main()));
  const realFacts = new FactFiles(project, options.facts);
  const inCode = (): EntryPoint[] => [
    ...Array.from(nodes().values(), ({ entryPoint }) => entryPoint),
    ...roles().all(),
  ];

  /** Undefined if Puppet has no definition for it. */
  function realNode(name: string, factsFile: string | undefined): Start | undefined {
    const start = factsFile === undefined ? undefined : main().named(name);
    if (!start) return undefined;
    const facts = (): FactSet | undefined => realFacts.read(factsFile!).sets.get(name);
    return { ...start, entryPoint: { ...start.entryPoint, factsFile: factsFile! }, certname: name, facts };
  }

  /** A regex or the default stays an entry point, since it may take more nodes than those with facts. */
  function all(): EntryPoint[] {
    const real = [...realFacts.index().files].flatMap(([name, path]) => realNode(name, path)?.entryPoint ?? []);
    const ids = new Set(real.map(({ id }) => id));
    const hostnames = new Set(real.map(({ name }) => shortName(name)));
    const isReal = ({ id, name }: EntryPoint): boolean =>
      ids.has(id) || (hostnames.has(name) && nodes().get(id)?.isImplied === true);
    return [...real, ...inCode().filter((entryPoint) => !isReal(entryPoint))];
  }

  function known(name: string): EntryPoint | undefined {
    if (name.includes('=')) return (nodes().get(`node ${name}`) ?? roles().ofData(name))?.entryPoint;
    const certname = name.toLowerCase();
    const real = name.includes('::') ? undefined : realNode(certname, realFacts.fileOf(certname));
    return (real ?? nodes().get(`node ${name}`))?.entryPoint;
  }

  function blindSpots(): BlindSpot[] {
    const [first, ...others] = [...realFacts.index().files.keys()].filter((name) => !main().named(name));
    if (first === undefined) return [];
    const whom = others.length > 0 ? `${first} and ${counted(others.length, 'other node')}` : first;
    return [
      {
        kind: 'setting',
        subject: 'facts',
        message: `the facts of ${whom} are not used, since no node definition takes them`,
        help: 'name each file after the certname of its node, or delete it if the node is gone',
      },
    ];
  }

  function startOf(entryPoint: EntryPoint): Start {
    if (entryPoint.kind === 'role') return roles().startOf(entryPoint);
    const real = isSampleHost(entryPoint)
      ? samples().startOf(entryPoint)
      : realNode(entryPoint.name, entryPoint.factsFile);
    if (real) return real;
    return nodes().get(entryPoint.id) ?? main().named(entryPoint.name) ?? { entryPoint, hasUnknownCallers: true };
  }

  function mayHaveUnseenEnc({ entryPoint, enc, hasUnknownCallers }: Start): boolean {
    if (enc || entryPoint.kind === 'class' || entryPoint.kind === 'define') return false;
    return hasUnknownCallers === true || roles().areGivenUnseen();
  }

  return {
    all,
    samples() {
      const real = new Set([...realFacts.index().files.keys()].map(shortName));
      return samples()
        .all()
        .filter(({ name }) => !real.has(name));
    },
    ofHost(host) {
      const possible = all().filter((it) => it.kind === 'node' && mayBeNode(startOf(it), host));
      const isNamed = host.isFullName || possible.some((it) => startOf(it).hostname !== undefined);
      return isNamed ? possible : [...possible, ...samples().named(host.name)];
    },
    baseOfAll: () => (roles().isAllUnseen() ? main().byDefault : undefined),
    startOf,
    known,
    forNode: (name) => main().named(name)?.entryPoint,
    inOrderOfRoles: (entryPoints) =>
      entryPoints
        .map((entryPoint) => ({ entryPoint, key: roleKeyOf(startOf(entryPoint), roles()) }))
        .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
        .map(({ entryPoint }) => entryPoint),
    isRole: (className) => roles().shortNameOf(className) !== undefined,
    mayHaveUnseenEnc: (start) => (start ? [start] : inCode().map(startOf)).some(mayHaveUnseenEnc),
    absenceOf(start, variable) {
      if (options.topScopeVariables?.includes(variable) || main().files.some(({ recovered }) => recovered))
        return undefined;
      if (start.enc || project.findFact(variable) || isFactOfSomeNode(project, variable)) return 'certain';
      return mayHaveUnseenEnc(start) ? undefined : project.isConfirmed('enc') ? 'certain' : 'assumed';
    },
    realFacts,
    blindSpots,
  };
}
