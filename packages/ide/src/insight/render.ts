// A template as one node gets it.
import { groupBy } from '@pplint/base/collections';
import { createObserver, type Rendering } from '@pplint/catalog/insight';
import type { Session } from '@pplint/linter';
import { Refusal } from '../code.ts';
import { requireTemplate } from './audience.ts';

const remark = (text: string): string => `# pplint: ${text.replace(/\s+/g, ' ')}\n`;

const callOf = ({ caller, condition }: Rendering): string =>
  caller + (condition === undefined ? '' : `, when ${condition}`);

function bodyOf({ text, certainty }: Rendering): string {
  if (text === undefined) return remark('the text is not shown, since it is Sensitive or a secret file takes it');
  if (certainty === 'not known')
    return remark('the text is not known: the template has an error, or code that pplint does not follow');
  return certainty === 'known' ? text : remark('${…} is not known, and ${if …} to ${end} holds for some facts') + text;
}

/** Lines that begin with `# pplint:` say which call a text is for, and what is not certain. */
export function renderTemplate(session: Session, path: string, name: string): string {
  requireTemplate(session, path);
  const entryPoint =
    session.census.entryPoints.find((it) => it.name === name || it.alike?.includes(name)) ??
    session.catalogs.findEntryPoint(name);
  if (!entryPoint) throw new Refusal('The site has no node, role or class of that name.');

  const { renderings, assumptions, isCutShort } = createObserver(session.analysis, [path])(entryPoint);
  const texts = [...groupBy(renderings, bodyOf)];
  const isPlain = texts.length === 1 && renderings.some(({ condition }) => condition === undefined);
  const remarks = [
    ...(isCutShort ? [`the catalog of ${name} fails, or was cut short`] : []),
    ...(texts.length === 0 ? [`${name} is not seen to render this template`] : []),
    ...assumptions.map((assumption) => `this assumes that ${assumption}`),
  ];
  const parts = texts.map(([body, calls]) =>
    isPlain ? body : calls.map((call) => remark(`for ${callOf(call)}`)).join('') + body,
  );
  return remarks.map(remark).join('') + parts.join('\n');
}
