import { enumValues } from '@pplint/analysis';
import { withoutLeadingColons } from '@pplint/grammar/common';
import type { Evaluation } from '../evaluation.ts';
import { type Condition, NEVER } from '../logic/conditions.ts';
import { stringify } from '../values/print.ts';
import { equals } from '../values/tests.ts';
import { type Option, type Primitive, Text, Unknown, UNSURE } from '../values/value.ts';

/**
 * The names that a class or template name with one unknown part can be: those for which the code has tested that part,
 * or that its Enum lists. `rest` is under which it may be any other.
 */
export function resolveName(
  run: Evaluation,
  name: Text | Unknown,
  when: Condition,
): { names: Option<string>[]; rest: Condition } {
  const { conditions } = run;
  const parts = name instanceof Text ? name.parts : [name];
  const [part, ...others] = new Set(parts.filter((it) => typeof it !== 'string'));
  if (!(part instanceof Unknown) || others.length > 0) return { names: [], rest: when };
  const subject = part.source?.fact ?? part;
  const spell = (value: Primitive): string | undefined => {
    const computed = part.source ? part.source.compute(value) : value;
    const text = computed === UNSURE ? undefined : stringify(computed);
    return text && parts.map((it) => (typeof it === 'string' ? it : text)).join('');
  };

  const { role } = run.start;
  if (role !== undefined && name instanceof Text && parts.length === 2 && typeof parts[0] === 'string') {
    const prefix = withoutLeadingColons(parts[0]);
    if (role.startsWith(prefix)) {
      const chosen = role.slice(prefix.length);
      if (part.fact) {
        run.fail(conditions.without(when, equals(run, part, chosen)));
        run.facts.settle(part, chosen);
      }
      return { names: [{ when, value: role }], rest: NEVER };
    }
  }

  const names: Option<string>[] = [];
  let rest = when;
  const isEnum = subject.type.kind === 'enum';
  const values = isEnum ? enumValues(subject.type) : subject.fact ? conditions.valuesTested(subject) : [];
  for (const value of values) {
    const text = spell(value);
    const holds = conditions.and(rest, equals(run, subject, value));
    if (!text) continue;
    if (run.isPossible(holds)) names.push({ when: holds, value: text });
    rest = conditions.without(rest, holds);
  }
  if (isEnum) return { names, rest: NEVER };
  // Unless the tests are what limits the part, they say nothing of the values that it takes here. Nor does the list
  // of the systems that some other module supports.
  const module = run.project.moduleOf(run.file.path);
  const limits = run.failures.filter(({ at }) => run.project.moduleOf(at.path)?.name === module?.name);
  const unlisted = limits.reduce((all, failure) => conditions.without(all, failure.when), rest);
  return unlisted === NEVER ? { names, rest: NEVER } : { names: [], rest: when };
}
