import type { Project } from '../model.ts';
import { relativePath } from '../paths.ts';
import { classificationOf } from './classification.ts';
import { MainManifest } from './main-manifest.ts';
import type { EntryPoint, EntryPoints, Start } from './model.ts';
import { roleKeyOf } from './role-order.ts';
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

export function createEntryPoints(project: Project): EntryPoints {
  const { inputs } = project;
  const main = inputs.lazy(() => new MainManifest(project));
  const nodes = inputs.lazy(() => new Map([...main().nodes(), ...startsApart(project)]));
  const roles = inputs.lazy(() => {
    const { files, blocks, byDefault } = main();
    const classification = inputs.lazy(() => classificationOf(project, files, blocks));
    return new SiteRoles(project, classification, byDefault);
  });
  const all = (): EntryPoint[] => [...Array.from(nodes().values(), ({ entryPoint }) => entryPoint), ...roles().all()];

  function startOf(entryPoint: EntryPoint): Start {
    if (entryPoint.kind === 'role') return roles().startOf(entryPoint);
    return nodes().get(entryPoint.id) ?? main().named(entryPoint.name) ?? { entryPoint, hasUnknownCallers: true };
  }

  function mayHaveUnseenEnc({ entryPoint, enc, hasUnknownCallers }: Start): boolean {
    if (enc || entryPoint.kind === 'class' || entryPoint.kind === 'define') return false;
    return hasUnknownCallers === true || roles().areGivenUnseen();
  }

  return {
    all,
    startOf,
    known: (name) =>
      (nodes().get(`node ${name}`) ?? (name.includes('=') ? roles().ofData(name) : undefined))?.entryPoint,
    forNode: (name) => main().named(name)?.entryPoint,
    inOrderOfRoles: (entryPoints) =>
      entryPoints
        .map((entryPoint) => ({ entryPoint, key: roleKeyOf(startOf(entryPoint), roles()) }))
        .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
        .map(({ entryPoint }) => entryPoint),
    isRole: (className) => roles().shortNameOf(className) !== undefined,
    mayHaveUnseenEnc: (start) => (start ? [start] : all().map(startOf)).some(mayHaveUnseenEnc),
  };
}
