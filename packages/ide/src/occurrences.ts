import type { Entity } from '@pplint/analysis';
import type { Node } from '@pplint/grammar';
import type { Location, SourceFile } from '@pplint/project';
import { type Code, found, locationIn, sameEntity, treeAt, uniqueLocations } from './code.ts';
import { renderedIn } from './erb/callers.ts';
import { classInErb, variableInErb } from './erb/occurrences.ts';
import { filesMentioning, hieraFiles, manifests, templates } from './files.ts';
import { namesInData, namesInEnc } from './hiera-names.ts';
import {
  type Bound,
  canonical,
  isSameBound,
  isTopScope,
  lastSegment,
  parameterOwner,
  type Subject,
  withSiteBindings,
} from './subject.ts';

/** The range holds just the text that a rename replaces. */
export interface Occurrence extends Location {
  readonly isDefinition: boolean;
}

export interface Region {
  readonly file: SourceFile;
  readonly node: Node;
}

const asUse = (location: Location): Occurrence => ({ ...location, isDefinition: false });

/** Wherever the subject is named in the project, and in the file `from`, which Puppet may never load. */
export function occurrencesOf(code: Code, subject: Subject, from: string): Occurrence[] {
  return uniqueLocations([...occurrencesIn(code, subject, undefined), ...occurrencesIn(code, subject, from)]);
}

/** In the file `only`, or else in the project. */
export function occurrencesIn(code: Code, given: Subject, only: string | undefined): Occurrence[] {
  const subject = canonical(code, given);
  switch (subject.kind) {
    case 'fact':
    case 'special':
      return [];
    case 'bound':
      return within(only, ofBound(code, withSiteBindings(code, subject), only));
    default: {
      const inErb = subject.kind === 'class' ? classInErb(code, subject.name, only).map(asUse) : [];
      return within(only, [...ofEntity(code, subject, only), ...inErb, ...declarations(code, subject, only)]);
    }
  }
}

const within = (only: string | undefined, all: readonly Occurrence[]): Occurrence[] =>
  uniqueLocations(all.filter(({ path }) => only === undefined || path === only));

const DEFINED_IN_CODE = new Set(['class', 'resourceType', 'function', 'dataType', 'plan', 'parameter']);

function declarations(code: Code, entity: Entity, only: string | undefined): Occurrence[] {
  if (!DEFINED_IN_CODE.has(entity.kind)) return [];
  return (found(code.analysis.locate(entity)) ?? []).flatMap(({ path, start, end }) => {
    if (only !== undefined && path !== only) return [];
    const colons = code.project.text(path)?.text.startsWith('::', start) ? 2 : 0;
    return [{ path, start: start + colons, end, isDefinition: true }];
  });
}

/** Its uses in code and in data. A Hiera key also has its definitions there. */
export function ofEntity(code: Code, entity: Entity, only?: string): Occurrence[] {
  const { analysis, project } = code;
  const file = only === undefined ? undefined : treeAt(code, only);
  const references =
    only === undefined
      ? analysis.findReferences(entity)
      : (file ? analysis.references(file) : [])
          .filter((reference) => sameEntity(reference, entity))
          .map((reference) => ({ file: file!, reference }));
  const inCode = references
    .filter(({ reference }) => !reference.computed)
    .map(({ file: { path }, reference }) => ({
      ...locationIn(path, reference),
      isDefinition: entity.kind === 'resource' && reference.use === 'declare',
    }));
  if (file || !['class', 'hieraKey', 'variable', 'parameter'].includes(entity.kind)) return inCode;

  const dataFiles = filesMentioning(project, only === undefined ? hieraFiles(project) : [only], entity.name);
  const inData = dataFiles
    .flatMap((data) => namesInData(project, data).map((name) => ({ ...name, path: data.path })))
    .concat(namesInEnc(project))
    .filter((name) => sameEntity(name, entity))
    .map((name) => ({ ...locationIn(name.path, name), isDefinition: name.isDefinition }));
  return [...inCode, ...inData];
}

function ofBound(code: Code, bound: Bound, only: string | undefined): Occurrence[] {
  const { name, bindings } = bound;
  const { className } = bindings[0];
  const owner = parameterOwner(code, bound);
  const assigned = bindings.flatMap(({ file, binding }) => {
    const tags = binding.site.type === 'Parameter' ? code.analysis.docComment(file, binding.scope.node)?.tags : [];
    const documented = (tags ?? []).filter((tag) => tag.name === name && ['param', 'option', 'enum'].includes(tag.tag));
    return [
      { ...locationIn(file.path, lastSegment(binding.variable)), isDefinition: true },
      ...documented.map((tag) => ({ ...locationIn(file.path, tag.nameRange!), isDefinition: false })),
    ];
  });
  const classes = className === undefined ? [] : only === undefined ? withSubclasses(code, className) : [className];
  const readers = only === undefined ? possibleReaders(code, bound, classes) : [treeAt(code, only) ?? []].flat();
  const keys =
    owner?.kind === 'class' ? ofEntity(code, { kind: 'hieraKey', name: `${owner.name}::${name}` }, only) : [];
  const qualified = classes
    .map((one): Entity => ({ kind: 'variable', name, owner: { kind: 'class', name: one } }))
    .filter((entity) => isSameBound(canonical(code, entity), bound));
  const seeing =
    only === undefined && !isTopScope(bound) ? filesSeeing(code, regionsOf(code, bound, classes)) : undefined;
  return [
    ...assigned,
    ...readers.flatMap((file) => readsIn(code, file, bound)),
    ...variableInErb(code, bound, only, (path) => seeing?.has(path) ?? true).map(asUse),
    ...qualified.flatMap((entity) => ofEntity(code, entity, only)),
    ...(owner ? ofEntity(code, { kind: 'parameter', name, owner }, only) : []),
    ...keys.map((key) => ({ path: key.path, start: key.end - name.length, end: key.end, isDefinition: false })),
  ];
}

/** The bodies that see it by its short name: its own, and those of the `classes` that have it. */
export function regionsOf({ project }: Code, { bindings }: Bound, classes: readonly string[]): Region[] {
  const own = bindings.map(({ file, binding }) => ({ file, node: binding.scope.node }));
  return [...own, ...classes.slice(1).flatMap((name) => found(project.findClass(name)) ?? [])];
}

/** The files of those bodies, and the ERB templates that they render. */
export const filesSeeing = (code: Code, regions: readonly Region[]): Set<string> =>
  new Set(regions.flatMap(({ file, node }) => [file.path, ...renderedIn(code, file, node)]));

export function withSubclasses({ analysis }: Code, className: string): string[] {
  const names = new Set([className]);
  for (const name of names) {
    for (const { file, reference } of analysis.findReferences({ kind: 'class', name })) {
      if (reference.use !== 'inherits') continue;
      const child = analysis.definitions(file).find(({ node }) => node === reference.within);
      if (child) names.add(child.name);
    }
  }
  return [...names];
}

/** The files that can read it without naming its class. */
function possibleReaders(code: Code, bound: Bound, classes: readonly string[]): SourceFile[] {
  const { project } = code;
  const paths = isTopScope(bound) ? [...manifests(project), ...templates(project)] : [];
  const others = filesMentioning(project, paths, bound.name).map(({ path }) => treeAt(code, path));
  const ofClasses = classes.map((name) => found(project.findClass(name))?.file);
  return [...new Set([...bound.bindings.map(({ file }) => file), ...ofClasses, ...others])].filter((file) => !!file);
}

function readsIn({ analysis }: Code, file: SourceFile, { name, bindings }: Bound): Occurrence[] {
  const wanted = new Set(bindings.map(({ binding }) => binding));
  return [...analysis.variables(file).reads.keys()]
    .filter((variable) => {
      if (variable.name !== name && !variable.name.endsWith(`::${name}`)) return false;
      const resolution = analysis.resolveVariable(file, variable);
      return resolution.status === 'found' && resolution.bindings.some(({ binding }) => wanted.has(binding));
    })
    .map((variable) => ({ ...locationIn(file.path, lastSegment(variable)), isDefinition: false }));
}
