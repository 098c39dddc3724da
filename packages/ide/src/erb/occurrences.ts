import type { ErbName } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Location } from '@pplint/project';
import { type Code, locationIn } from '../code.ts';
import { type Bound, isSameBound, lastSegment } from '../subject.ts';
import { meaningsOf, namesIn, templatesIn, templatesMentioning } from './templates.ts';

/** The `a::b` of `::a::b::c`. Empty if it names no class. */
export function classPart({ name, start }: ErbName): Range & { readonly name: string } {
  const end = start + Math.max(name.lastIndexOf('::'), 0);
  const className = normalName(name.slice(0, end - start));
  return { name: className, start: end - className.length, end };
}

/** In the file `only`, or else in the project. `mayRender` spares the search for the callers of other templates. */
export function variableInErb(
  code: Code,
  bound: Bound,
  only: string | undefined,
  mayRender: (path: string) => boolean,
): Location[] {
  const templates = only === undefined ? templatesMentioning(code, bound.name) : templatesIn(code, only);
  return templates.flatMap((template) =>
    namesIn(template)
      .filter(({ name }) => name.endsWith(`::${bound.name}`) || (name === bound.name && mayRender(template.path)))
      .filter(({ name }) => meaningsOf(code, template, name, true).some((subject) => isSameBound(subject, bound)))
      .map((name) => locationIn(template.path, lastSegment(name))),
  );
}

export function classInErb(code: Code, className: string, only: string | undefined): Location[] {
  const templates = only === undefined ? templatesMentioning(code, className) : templatesIn(code, only);
  return templates.flatMap(({ path, variables }) =>
    variables.reads.map(classPart).flatMap((part) => (part.name === className ? locationIn(path, part) : [])),
  );
}
