import type { Entity } from '@pplint/analysis';
import { type Expression, walk } from '@pplint/grammar';
import { withoutLeadingColons } from '@pplint/grammar/names';
import type { Location, SourceFile } from '@pplint/project';
import { type Code, found, locationIn, sourceAt } from './code.ts';

/** The location is that of its title. */
interface Declaration extends Location {
  /** The titles, then the other names by which a reference can find it. */
  readonly names: readonly string[];
}

const MAX_STEPS = 4;
const MAX_TEXTS = 20;
const NAMING_ATTRIBUTES = new Set(['name', 'alias']);

/** What an expression gives when parameters keep their defaults. A guess, which is enough to navigate by. */
function likelyTexts(code: Code, file: SourceFile, node: Expression | undefined, steps = MAX_STEPS): string[] {
  const within = (inner: Expression): string[] => likelyTexts(code, file, inner, steps);
  switch (node?.type) {
    case 'String':
    case 'Name':
      return [node.value];
    case 'Array':
      return node.elements.flatMap(within);
    case 'Selector':
      return node.entries.flatMap(({ value }) => within(value));
    case 'InterpolatedString':
      return node.parts.reduce(
        (starts, part) => {
          const pieces = part.type === 'Text' ? [part.value] : within(part.expression);
          return starts.flatMap((start) => pieces.map((piece) => start + piece)).slice(0, MAX_TEXTS);
        },
        [''],
      );
    case 'Variable': {
      const resolution = steps > 0 ? code.analysis.resolveVariable(file, node) : undefined;
      return (resolution?.status === 'found' ? resolution.bindings : []).flatMap(
        ({ file: home, binding: { site, value } }) =>
          likelyTexts(code, home, site.type === 'Parameter' ? site.defaultValue : value, steps - 1).slice(0, MAX_TEXTS),
      );
    }
    default:
      return [];
  }
}

function declarationsIn(code: Code, file: SourceFile, type: string): Declaration[] {
  const declarations: Declaration[] = [];
  walk(file.tree, (node) => {
    if (node.type !== 'Resource' || node.resourceType.type !== 'Name') return;
    if (withoutLeadingColons(node.resourceType.value) !== type) return;
    for (const { title, attributes } of node.bodies) {
      const naming = attributes.filter(
        ({ name }) => NAMING_ATTRIBUTES.has(name.value) || (type === 'file' && name.value === 'path'),
      );
      const names = [title, ...naming.map(({ value }) => value)].flatMap((value) => likelyTexts(code, file, value));
      declarations.push({ ...locationIn(file.path, title), names });
    }
  });
  return declarations;
}

/** Those of one type in the file, in the classes that it names, and in its module, in that order. */
export function nearbyDeclarations(code: Code, file: SourceFile, type: string): Declaration[] {
  const { analysis, project } = code;
  const module = project.moduleOf(file.path);
  const classes = analysis.references(file).filter(({ kind, computed }) => kind === 'class' && !computed);
  const declaresType = new RegExp(`${type.replace(/[^\w:]/g, '')}\\s*\\{`);
  const paths = new Set([
    file.path,
    ...classes.flatMap(({ name }) => found(project.findClass(name))?.file.path ?? []),
    ...(module ? project.manifestsOf(module) : []),
  ]);
  return [...paths].flatMap((path) => {
    const source = declaresType.test(project.text(path)?.text ?? '') ? sourceAt(code, path) : undefined;
    return source ? declarationsIn(code, source, type) : [];
  });
}

/** Real sites declare one title many times over, so the nearest are the likeliest. */
export function declarationsOf(code: Code, resource: Entity, from: string): Location[] {
  const file = sourceAt(code, from);
  const nearby = (file ? nearbyDeclarations(code, file, resource.owner?.name ?? '') : []).filter(({ names }) =>
    names.includes(resource.name),
  );
  const here = nearby.filter(({ path }) => path === from);
  if (nearby.length > 0) return here.length > 0 ? here : nearby;
  return code.analysis
    .findReferences(resource)
    .filter(({ reference }) => reference.use === 'declare' && !reference.computed)
    .map(({ file: { path }, reference }) => locationIn(path, reference));
}
