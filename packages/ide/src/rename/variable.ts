import { argumentsOf, type Entity, type Scope } from '@pplint/analysis';
import { type Call, type Range, walk } from '@pplint/grammar';
import { type Code, locationIn, Refusal, treeAt } from '../code.ts';
import { writtenAs } from '../erb/templates.ts';
import { filesMentioning, hieraFiles, wordPattern } from '../files.ts';
import { filesSeeing, type Occurrence, occurrencesOf, type Region, regionsOf, withSubclasses } from '../occurrences.ts';
import { type Bound, isTopScope, parameterOwner } from '../subject.ts';
import { refuseKeyInUse } from './hiera-key.ts';
import { checkTemplates } from './in-erb.ts';
import { leftovers } from './leftovers.ts';
import { computedUses, type Doubt, refuseBrokenFiles, refuseThirdParty, renamed, type Renaming } from './renaming.ts';

const RESERVED = new Set(['title', 'name', 'facts', 'trusted', 'server_facts', 'module_name', 'caller_module_name']);
/** They read the caller's variables by a name in a string. */
const READS_SCOPE = new Set(['inline_epp', 'getvar', 'defined']);

export function renameVariable(code: Code, bound: Bound, from: string): Renaming {
  const { file, className } = bound.bindings[0];
  refuseThirdParty(code.project, file.path, `$${bound.name}`);
  const owner = parameterOwner(code, bound);
  const isMeta = (name: string): boolean =>
    (owner?.kind === 'class' || owner?.kind === 'resourceType') && code.project.builtins().metaparameters.has(name);
  if (isMeta(bound.name)) throw new Refusal(`$${bound.name} is also a metaparameter, and would lose that meaning.`);

  return (name) => {
    if (!/^[a-z_]\w*$/.test(name))
      throw new Refusal(`'${name}' is not a valid variable name. One looks like listen_port.`);
    if (name === bound.name) return renamed([], []);
    if (RESERVED.has(name) || isMeta(name)) throw new Refusal(`Puppet gives $${name} a meaning of its own.`);
    const places = occurrencesOf(code, bound, from);
    const classes = className === undefined ? [] : withSubclasses(code, className);
    refuseClash(code, bound, name, places, classes);
    if (owner?.kind === 'class') refuseKeyInUse(code, `${owner.name}::${name}`);

    const regions = regionsOf(code, bound, classes);
    const seeing = filesSeeing(code, regions);
    refuseBrokenFiles(
      code,
      filesMentioning(code.project, [...seeing], bound.name).map(({ path }) => path),
    );
    const inTemplates = checkTemplates(code, bound, name, seeing);

    const edits = places.map((place) => ({ ...locationIn(place.path, place), text: name }));
    return renamed(edits, [
      ...inTemplates,
      ...regions.flatMap((region) => scopeReaders(code, region, bound.name)),
      ...classes.flatMap((one) => leftovers(code, `${one}::${bound.name}`, edits)),
      ...(isTopScope(bound) ? topScopeReaders(code, bound.name) : []),
      ...(owner ? hiddenArguments(code, owner, bound.name, places) : []),
    ]);
  };
}

/** The new name must neither be taken where the variable is used, nor capture a read of something else. */
function refuseClash(
  code: Code,
  bound: Bound,
  name: string,
  places: readonly Occurrence[],
  classes: readonly string[],
): void {
  const { analysis } = code;
  const isTaken = places.some(({ path, end }) => {
    const file = treeAt(code, path);
    const { reads, bindings } = file ? analysis.variables(file) : {};
    const use = [...(reads?.values() ?? []), ...(bindings?.values() ?? [])].find(
      ({ variable }) => variable.name === bound.name && variable.end === end,
    );
    for (let scope: Scope | undefined = use?.scope; scope; scope = scope.parent)
      if (scope.bindings.has(name)) return true;
    return false;
  });
  const isInherited = classes.some((one) => analysis.classVariables(one).some(({ binding }) => binding.name === name));
  const isCaptured = regionsOf(code, bound, classes).some(({ file, node: { start, end } }) =>
    [...analysis.variables(file).reads.values()].some(
      ({ variable, bindings }) =>
        variable.name === name &&
        start <= variable.start &&
        variable.end <= end &&
        !bindings.some(({ scope }) => scope.node.start > start),
    ),
  );
  const isFact = isTopScope(bound) && code.project.findFact(name) !== undefined;
  if (isTaken || isInherited || isCaptured || isFact) throw new Refusal(`$${name} already means something else here.`);
}

/** Names in strings, and templates that the region may render. */
function scopeReaders(code: Code, { file, node: { start, end } }: Region, name: string): Doubt[] {
  const { analysis } = code;
  const references = analysis.references(file).filter((one) => start <= one.start && one.end <= end);
  return references.flatMap((reference): Doubt[] => {
    const here = locationIn(file.path, reference);
    if (reference.kind === 'function' && READS_SCOPE.has(reference.name)) {
      const heredocs: Range[] = [];
      walk(reference.site, (node) => node.type === 'Heredoc' && heredocs.push(node.body));
      const text = [reference.site, ...heredocs].map((range) => file.text.slice(range.start, range.end)).join(' ');
      return wordPattern(name, '').test(text) ? [{ ...here, reason: `${reference.name}()` }] : [];
    }
    const isInline = reference.kind === 'function' && reference.name === 'inline_template';
    if (
      isInline &&
      !argumentsOf(reference.site as Call).every((value) =>
        analysis.inlineErbVariables(file, writtenAs(code, file, value)),
      )
    )
      return [{ ...here, reason: 'a computed template' }];
    return reference.kind === 'template' && reference.computed
      ? [{ ...here, reason: 'a template with a computed name' }]
      : [];
  });
}

function topScopeReaders(code: Code, name: string): Doubt[] {
  const { project } = code;
  const interpolation = new RegExp(`%\\{(?:::)?${name}[.}]`, 'g');
  const data = [...hieraFiles(project), ...[project.hiera.config()?.path ?? []].flat()];
  return filesMentioning(project, data, name).flatMap(({ path, text }) =>
    [...text.matchAll(interpolation)].map(({ index, 0: match }) => ({
      path,
      start: index,
      end: index + match.length,
      reason: 'Hiera',
    })),
  );
}

/** Declarations whose attribute names are in a hash that is made elsewhere. */
function hiddenArguments(code: Code, owner: Entity, name: string, places: readonly Occurrence[]): Doubt[] {
  const splats = code.analysis.findReferences(owner).flatMap(({ file, reference: { site, use, computed } }) => {
    if (computed) return [];
    const bodies = site.type === 'Resource' ? site.bodies : site.type === 'ResourceBody' ? [site] : [];
    const hashes = bodies.flatMap((body) => body.attributes.filter((attribute) => attribute.name.value === '*'));
    const takesHash = site.type === 'Call' && (use === 'declare' || owner.kind === 'template' || owner.kind === 'plan');
    const passed = takesHash
      ? site.arguments.slice(1).filter(({ type }) => type !== 'String' && (type !== 'Hash' || use === 'declare'))
      : [];
    return [...hashes, ...passed]
      .filter(
        (node) => !places.some(({ path, start }) => path === file.path && node.start <= start && start < node.end),
      )
      .map((node) => ({ ...locationIn(file.path, node), reason: 'attributes from a hash' }));
  });
  return [
    ...splats,
    ...(owner.kind === 'class' ? computedUses(code, { kind: 'hieraKey', name: `${owner.name}::${name}` }) : []),
  ];
}
