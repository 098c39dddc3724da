import type { Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { DataEntry, DataNode, Project, TextFile } from '@pplint/project';

/** A name in Hiera data or ENC output. The range holds the name alone. */
interface DataName extends Entity, Range {
  /** A key that is given a value here. */
  readonly isDefinition: boolean;
}

const CLASS_NAME = /^(?:::)?([a-z]\w*(?:::[a-z]\w*)*)$/;

/** Keys such as `classes` hold the lists that `lookup(…).include` reads. */
export const holdsClassNames = (key: string): boolean => /(?:^|[_:])classes(?:_|$)/.test(key);

/** The class parameter that Puppet looks up under a key, if the class has it. */
export function parameterFor(key: string): (Entity & { readonly owner: Entity }) | undefined {
  const split = key.lastIndexOf('::');
  if (split < 1) return undefined;
  return { kind: 'parameter', name: key.slice(split + 2), owner: { kind: 'class', name: key.slice(0, split) } };
}

/** Without any quotes. Undefined if escapes hide the name. */
function rangeIn(file: TextFile, place: Range, name: string): Range | undefined {
  const at = file.text.slice(place.start, place.end).toLowerCase().indexOf(name.toLowerCase());
  return at < 0 ? undefined : { start: place.start + at, end: place.start + at + name.length };
}

function named(file: TextFile, place: Range, entity: Entity, isDefinition = false): DataName[] {
  const range = rangeIn(file, place, entity.name);
  return range ? [{ ...entity, ...range, isDefinition }] : [];
}

function classesIn(file: TextFile, node: DataNode): DataName[] {
  if (node.kind === 'list') return node.items.flatMap((item) => (item.kind === 'scalar' ? classesIn(file, item) : []));
  const name = node.kind === 'scalar' && typeof node.value === 'string' && CLASS_NAME.exec(node.value)?.[1];
  return name ? named(file, node, { kind: 'class', name }) : [];
}

function namesInEntry(file: TextFile, { name, key, value }: DataEntry): DataName[] {
  if (name === 'lookup_options' && value.kind === 'map') {
    return [...value.entries.values()].flatMap((entry) =>
      named(file, entry.key, { kind: 'hieraKey', name: entry.name }),
    );
  }
  return [
    ...named(file, key, { kind: 'hieraKey', name }, true),
    ...(holdsClassNames(name) ? classesIn(file, value) : []),
  ];
}

function interpolatedNames(project: Project, file: TextFile): DataName[] {
  return project.hiera.interpolations(file).flatMap(({ part, at }) => {
    if (!part || part.kind === 'invalid') return [];
    // The name may also be a part of the word before the parenthesis.
    const place = { start: at.start + file.text.slice(at.start, at.end).indexOf('(') + 1, end: at.end };
    if (part.kind !== 'variable') return named(file, place, { kind: 'hieraKey', name: part.root });
    const { name, owner } = parameterFor(part.variable.name) ?? {};
    const [ofClass] = owner ? named(file, place, owner) : [];
    if (!ofClass) return [];
    return [ofClass, ...named(file, { start: ofClass.end, end: at.end }, { kind: 'variable', name: name!, owner })];
  });
}

export function namesInData(project: Project, file: TextFile): DataName[] {
  const document = project.data(file.path);
  const entries = document?.root?.kind === 'map' ? [...document.root.entries.values()] : [];
  return [...entries.flatMap((entry) => namesInEntry(file, entry)), ...interpolatedNames(project, file)];
}

export function namesInEnc(project: Project): (DataName & { readonly path: string })[] {
  return project.encNodes().flatMap(({ path, classes }) => {
    const file = project.text(path);
    if (!file) return [];
    const names = classes.flatMap((included) => {
      const owner: Entity = { kind: 'class', name: included.name };
      const parameters = [...(included.parameters?.values() ?? [])];
      return [
        ...named(file, included, owner),
        ...parameters.flatMap(({ key, name }) => named(file, key, { kind: 'parameter', name, owner })),
      ];
    });
    return names.map((name) => ({ ...name, path }));
  });
}
