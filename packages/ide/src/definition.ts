import type { Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { type Code, found, locationIn, touches } from './code.ts';
import { findFact } from './facts.ts';
import { parameterFor } from './hiera-names.ts';
import { hieraSettings } from './hiera-settings.ts';
import { ofEntity } from './occurrences.ts';
import { declarationsOf } from './resources.ts';
import { type Bound, canonical, parameterOwner, type Target } from './subject.ts';
import { subjectsOf, targetAt } from './target.ts';

interface Definitions {
  readonly origin: Range;
  readonly locations: readonly Location[];
}

export function definition(code: Code, path: string, offset: number): Definitions | undefined {
  const target = targetAt(code, path, offset);
  if (!target) return undefined;
  const locations = subjectsOf(target).flatMap((subject) => locate(code, path, { ...target, subject }));
  const elsewhere = locations.filter((location) => location.path !== path || !touches(location, offset));
  return { origin: target, locations: target.subject.kind === 'hieraKey' && elsewhere.length ? elsewhere : locations };
}

function locate(code: Code, path: string, { subject, isDefinition }: Target): readonly Location[] {
  switch (subject.kind) {
    case 'special':
      return [];
    case 'fact':
      return [findFact(code.project, subject.name.split('.').slice(0, 1))?.location ?? []].flat();
    case 'bound': {
      // From a parameter itself, the way leads back to the data that sets it.
      const owner = isDefinition ? parameterOwner(code, subject) : undefined;
      const settings = owner?.kind === 'class' ? settingsOf(code, `${owner.name}::${subject.name}`) : [];
      return settings.length > 0 ? settings : bindingsOf(subject);
    }
    case 'resource':
      return declarationsOf(code, subject, path);
    case 'hieraKey':
      return isDefinition ? readersOf(code, subject) : settingsOf(code, subject.name);
    default:
      return found(code.analysis.locate(subject)) ?? [];
  }
}

const bindingsOf = ({ bindings }: Bound): Location[] =>
  bindings.map(({ file, binding }) => locationIn(file.path, binding.variable));

const settingsOf = ({ project }: Code, key: string): Location[] =>
  hieraSettings(project, key).map(({ path, entry }) => locationIn(path, entry.key));

/** The parameter that the key sets, or else the `lookup()` calls that ask for it, or else its class. */
function readersOf(code: Code, key: Entity): readonly Location[] {
  const subject = canonical(code, key);
  if (subject.kind === 'bound') return bindingsOf(subject);
  const lookups = ofEntity(code, key).filter(({ isDefinition }) => !isDefinition);
  const owner = parameterFor(key.name)?.owner;
  return lookups.length > 0 || !owner ? lookups : (found(code.analysis.locate(owner)) ?? []);
}
