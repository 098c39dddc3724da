import { withoutLeadingColons } from '@pplint/grammar/names';
import { type Code, touches } from '../code.ts';
import { lastSegment, type Target } from '../subject.ts';
import { classPart } from './occurrences.ts';
import { meaningsOf, namesIn, templatesIn } from './templates.ts';

export function targetInErb(code: Code, path: string, offset: number): Target | undefined {
  const [template] = templatesIn(code, path, offset);
  if (!template) return undefined;
  // The `@` counts as a part of the name.
  const written = namesIn(template).find(({ start, end }) => touches({ start: start - 1, end }, offset));
  if (written) {
    const { name, ...range } = classPart(written);
    if (name !== '' && offset <= range.end) return { ...range, subject: { kind: 'class', name }, isDefinition: false };
    const [subject, ...others] = meaningsOf(code, template, written.name);
    return { ...lastSegment(written), subject: subject!, others, isDefinition: false };
  }
  for (const { name, keys } of template.variables.reads) {
    const index = withoutLeadingColons(name) === 'facts' ? keys.findIndex((key) => touches(key, offset)) : -1;
    if (index < 0) continue;
    const factName = keys
      .slice(0, index + 1)
      .map((key) => key.name)
      .join('.');
    return {
      start: keys[index]!.start,
      end: keys[index]!.end,
      subject: { kind: 'fact', name: factName },
      isDefinition: false,
    };
  }
  return undefined;
}
