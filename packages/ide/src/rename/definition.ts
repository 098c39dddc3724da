import { capitalize, type Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { type Location, relativePath, type SourceFile } from '@pplint/project';
import { autoloadPath } from '../autoload.ts';
import { type Change, type Code, found, locationIn, Refusal, sourceAt } from '../code.ts';
import { occurrencesOf, ofEntity } from '../occurrences.ts';
import { refuseForeignKey, refuseKeyInUse } from './hiera-key.ts';
import { leftovers } from './leftovers.ts';
import { computedUses, type Doubt, refuseThirdParty, renamed, type Renaming } from './renaming.ts';

// prettier-ignore
const RESERVED = new Set([
  'and', 'application', 'attr', 'case', 'class', 'consumes', 'default', 'define', 'else', 'elsif', 'false', 'function',
  'if', 'import', 'in', 'inherits', 'main', 'node', 'or', 'plan', 'private', 'produces', 'settings', 'site', 'true',
  'type', 'undef', 'unless',
]);

const nests = (outer: Range, inner: Range): boolean => outer.start < inner.start && inner.end <= outer.end;

/** For a class, define, function, plan or type alias. */
export function renameDefinition(code: Code, entity: Entity, from: string): Renaming {
  const { analysis, project } = code;
  const [location] = found(analysis.locate(entity)) ?? [];
  const file = location && sourceAt(code, location.path);
  const all = file ? analysis.definitions(file) : [];
  const node = all.find(({ kind, name }) => kind === entity.kind && name === entity.name)?.node;
  if (!file || !node) throw new Refusal(`'${entity.name}' is not defined in this project's Puppet code.`);
  refuseThirdParty(project, file.path, entity.name);
  if (all.some((other) => nests(node, other.node) || nests(other.node, node))) {
    throw new Refusal(
      'A nested definition takes its name from the class around it. Move it to a file of its own first.',
    );
  }

  return (typed) => {
    const name = typed.toLowerCase();
    refuseInvalid(code, entity, typed);
    const move = name === entity.name ? undefined : moveFor(code, file, entity, name);
    const spelled = ({ path, start }: Location): string => {
      if (entity.kind === 'dataType') return typed;
      return /[A-Z]/.test(project.text(path)!.text[start]!) ? capitalize(name) : name;
    };
    const places = [
      ...occurrencesOf(code, entity, from),
      ...(entity.kind === 'class' ? keyPrefixes(code, entity, name) : []),
    ];
    const edits = places.map((place) => ({ ...locationIn(place.path, place), text: spelled(place) }));
    return renamed(
      edits,
      [...computedUses(code, entity), ...leftovers(code, entity.name, edits), ...titleUses(code, file, entity)],
      move,
    );
  };
}

function refuseInvalid({ analysis, project }: Code, entity: Entity, typed: string): void {
  const name = typed.toLowerCase();
  const isValid =
    entity.kind === 'dataType' ? /^[A-Z]\w*(?:::[A-Z]\w*)*$/.test(typed) : /^[a-z]\w*(?:::[a-z]\w*)*$/.test(name);
  if (!isValid || RESERVED.has(name)) {
    const example = entity.kind === 'dataType' ? 'Web::Port' : 'web::server';
    throw new Refusal(`'${typed}' is not a valid name here. One looks like ${example}.`);
  }
  if (name === entity.name) return;
  // Classes and defines share their names.
  const rivals =
    entity.kind === 'class' || entity.kind === 'resourceType' ? (['class', 'resourceType'] as const) : [entity.kind];
  const isTaken = rivals.some((kind) => analysis.locate({ kind, name }).status === 'found');
  if (isTaken || (entity.kind !== 'function' && project.builtins().dataTypes.has(name)))
    throw new Refusal(`'${typed}' already exists.`);
}

/** The class's name at the start of the Hiera keys of its parameters. */
function keyPrefixes(code: Code, entity: Entity, name: string): Location[] {
  const parameters = [...(found(code.analysis.signature(entity))?.parameters.keys() ?? [])];
  return parameters.flatMap((parameter) => {
    if (name !== entity.name) refuseKeyInUse(code, `${name}::${parameter}`);
    return ofEntity(code, { kind: 'hieraKey', name: `${entity.name}::${parameter}` }).map(
      ({ path, start, isDefinition }) => {
        if (isDefinition) refuseForeignKey(code, path, `${name}::${parameter}`);
        return { path, start, end: start + entity.name.length };
      },
    );
  });
}

/** In a class, `$title` and `$name` hold the class's own name. */
function titleUses({ analysis }: Code, file: SourceFile, entity: Entity): Doubt[] {
  if (entity.kind !== 'class') return [];
  return [...analysis.variables(file).reads.values()]
    .filter(
      ({ variable, bindings }) => bindings.length === 0 && (variable.name === 'title' || variable.name === 'name'),
    )
    .map(({ variable }) => ({
      ...locationIn(file.path, variable),
      reason: `$${variable.name} changes with the class`,
    }));
}

function moveFor({ analysis, project }: Code, file: SourceFile, entity: Entity, name: string): Change['move'] {
  const loadedAs = project.autoloadName(file.path)?.toLowerCase();
  if (loadedAs === undefined) return undefined;
  const to = autoloadPath(project, entity.kind, name);
  if (!to) throw new Refusal(`Puppet could not find '${name}': it must start with the name of a module that exists.`);
  refuseThirdParty(project, to, name);
  if (to === file.path) return undefined;
  if (project.inputs.kind(to)) throw new Refusal(`${relativePath(project.root, to)} already exists.`);
  if (analysis.definitions(file).length > 1) {
    // Puppet falls back to the file of a parent name.
    if (name.startsWith(`${loadedAs}::`)) return undefined;
    throw new Refusal(
      `${relativePath(project.root, file.path)} also defines other things, so it cannot move. Split it first.`,
    );
  }
  const changesModule = project.moduleOf(file.path)?.name !== name.split('::')[0];
  if (changesModule && /\$\{?module_name\b/.test(file.text)) {
    throw new Refusal('This code reads $module_name, which would change in another module.');
  }
  return { from: file.path, to };
}
