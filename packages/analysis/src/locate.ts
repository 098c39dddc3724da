import { normalName } from '@pplint/grammar/names';
import type { Location, Project, Resolution } from '@pplint/project';
import type { Entity } from './model.ts';
import { firstFound, locationOf, mapFound, type Signatures } from './signatures.ts';
import { isCoreType } from './types/core.ts';
import type { VariableResolver } from './variables/resolver.ts';

type Found = Resolution<readonly Location[]>;

const BUILT_IN: Found = { status: 'found', value: [] };
/** Every catalog has these. */
const BUILT_IN_CLASSES = new Set(['main', 'settings', '']);

const unknown = (reason: string): Found => ({ status: 'unknown', reason });
const located = (found: Resolution<{ readonly location?: Location | undefined }>): Found =>
  mapFound(found, ({ location }) => (location ? [location] : []));
const wholeFile = (found: Resolution<string>): Found => mapFound(found, (path) => [{ path, start: 0, end: 0 }]);

export function locate(project: Project, signatures: Signatures, variables: VariableResolver, entity: Entity): Found {
  const { kind, name, owner } = entity;
  switch (kind) {
    case 'class':
      return BUILT_IN_CLASSES.has(normalName(name)) ? BUILT_IN : located(signatures.of(entity));
    case 'resourceType':
    case 'plan':
    case 'task':
      return located(signatures.of(entity));
    case 'function':
      return located(signatures.ofFunction(name));
    case 'dataType':
      if (isCoreType(normalName(name))) return BUILT_IN;
      return firstFound(
        () => mapFound(project.findTypeAlias(name), ({ file, node }) => [locationOf(file, node.name)]),
        () => located(project.findRubyDataType(name)),
        () => located(signatures.of({ kind: 'resourceType', name })),
      );
    case 'template':
      return wholeFile(project.findTemplate(name));
    case 'file':
      return wholeFile(project.findFile(name));
    case 'boltFile':
      return wholeFile(project.bolt.findFile(name));
    case 'parameter': {
      const signature = owner ? signatures.of(owner) : undefined;
      if (signature?.status !== 'found') return unknown('its owner is not known');
      const parameter = signature.value.parameters.get(name);
      return parameter ? located({ status: 'found', value: parameter }) : unknown('it may be a metaparameter');
    }
    case 'variable': {
      const found = variables.qualified(owner?.name ?? '', name);
      if (found.status === 'found') {
        return {
          status: 'found',
          value: found.bindings.map(({ file, binding }) => locationOf(file, binding.variable)),
        };
      }
      if (found.status === 'unknown') return unknown('it may be set where we cannot see');
      return found.status === 'special' ? BUILT_IN : { status: 'missing' };
    }
    default:
      return unknown(`a ${kind} has no one definition`);
  }
}
