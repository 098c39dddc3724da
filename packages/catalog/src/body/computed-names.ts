import { enumValues } from '@pplint/analysis';
import { withoutLeadingColons } from '@pplint/grammar/names';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Atom } from '../logic/conditions.ts';
import { stringify } from '../values/print.ts';
import { equals } from '../values/tests.ts';
import { type Option, type Primitive, Text, Unknown, UNSURE } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import type { Frame } from './frame.ts';

/**
 * The names that a class or template name with one unknown part can be: those for which the code has tested that part,
 * or that its Enum lists. `rest` is under which it may be any other.
 */
export function resolveName(
  frame: Frame,
  name: Text | Unknown,
  when: Condition,
): { names: Option<string>[]; rest: Condition } {
  const { conditions } = frame;
  const parts = name instanceof Text ? name.parts : [name];
  const [part, ...others] = new Set(parts.filter((it) => typeof it !== 'string'));
  if (!(part instanceof Unknown) || others.length > 0) return { names: [], rest: when };
  const subject = part.source?.fact ?? part;
  const spell = (value: Primitive): string | undefined => {
    const computed = part.source ? part.source.compute(value) : value;
    const text = computed === UNSURE ? undefined : stringify(computed);
    return text && parts.map((it) => (typeof it === 'string' ? it : text)).join('');
  };

  const mayBeRole = name instanceof Text && parts.length === 2 && typeof parts[0] === 'string';
  const role = mayBeRole ? frame.ask(ASK.role, undefined) : undefined;
  if (role !== undefined) {
    const prefix = withoutLeadingColons(parts[0] as string);
    if (role.startsWith(prefix)) {
      const chosen = role.slice(prefix.length);
      if (part.fact) {
        frame.fail(conditions.without(when, equals(frame, part, chosen)));
        frame.ask(DO.settleFact, { name: part.fact.name, value: chosen });
      }
      return { names: [{ when, value: role }], rest: NEVER };
    }
  }

  const names: Option<string>[] = [];
  let rest = when;
  const isEnum = subject.type.kind === 'enum';
  if (!isEnum && !subject.fact) return { names, rest };
  // Only a test that limits the part tells which values it takes here. The list of the systems that some other module
  // supports does not.
  const limits = isEnum ? [] : frame.ask(ASK.failuresInModuleOf, frame.filePath);
  const tested = (atom: Atom): Primitive[] =>
    atom.subject === subject && atom.test.equals ? [atom.test.equals.value] : [];
  const values = isEnum ? enumValues(subject.type) : [...conditions.atomsIn([when, ...limits])].flatMap(tested);
  for (const value of values) {
    const text = spell(value);
    const holds = conditions.and(rest, equals(frame, subject, value));
    if (!text) continue;
    if (frame.isPossible(holds)) names.push({ when: holds, value: text });
    rest = conditions.without(rest, holds);
  }
  if (isEnum) return { names, rest: NEVER };
  const unlisted = limits.reduce((all, failure) => conditions.without(all, failure), rest);
  return unlisted === NEVER ? { names, rest: NEVER } : { names: [], rest: when };
}
