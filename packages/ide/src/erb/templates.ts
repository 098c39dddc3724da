// ERB in a file or in a string, and what its names mean to those who render it.
import { argumentsOf, type ErbName, type ErbVariables } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import type { Expression } from '@pplint/grammar';
import { normalName, withoutLeadingColons } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import { type Code, sourceAt, touches } from '../code.ts';
import { erbTemplates, filesMentioning, isErb, puppetCode } from '../files.ts';
import { boundAt, canonical, type Subject, withSiteBindings } from '../subject.ts';
import { type Caller, callersOf } from './callers.ts';

export interface Template {
  /** Of the manifest, for an inline one. */
  readonly path: string;
  readonly variables: ErbVariables;
  /** To find them takes a search of the project. */
  readonly callers: () => readonly Caller[];
}

/** A long template is often put in a variable first. */
export function writtenAs({ analysis }: Code, file: SourceFile, argument: Expression): Expression {
  const [binding, other] =
    (argument.type === 'Variable' && analysis.variables(file).reads.get(argument)?.bindings) || [];
  return (!other && binding?.value) || argument;
}

function inlineTemplatesIn(code: Code, file: SourceFile, around?: number): Template[] {
  const { analysis } = code;
  const given = analysis.references(file).flatMap(({ kind, name, site: call }) => {
    const isInline =
      kind === 'function' && name === 'inline_template' && (call.type === 'Call' || call.type === 'MethodCall');
    return isInline ? argumentsOf(call).map((argument) => ({ call, value: writtenAs(code, file, argument) })) : [];
  });
  return [...groupBy(given, ({ value }) => value)].flatMap(([value, calls]) => {
    const isWanted = around === undefined || touches(value.type === 'Heredoc' ? value.body : value, around);
    const variables = isWanted && analysis.inlineErbVariables(file, value);
    const callers = calls.map(({ call }) => ({ file, call, isCertain: true }));
    return variables ? { path: file.path, variables, callers: () => callers } : [];
  });
}

/** The file itself, or those in its strings. With `around`, only one that holds that offset. */
export function templatesIn(code: Code, path: string, around?: number): Template[] {
  const source = sourceAt(code, path);
  if (source) return inlineTemplatesIn(code, source, around);
  const file = isErb(code.project, path) ? code.project.text(path) : undefined;
  let callers: Caller[] | undefined;
  return file
    ? [{ path, variables: code.analysis.erbVariables(file), callers: () => (callers ??= callersOf(code, path)) }]
    : [];
}

/** Those whose file has the word. */
export function templatesMentioning(code: Code, word: string): Template[] {
  const { project } = code;
  const withInline = filesMentioning(project, puppetCode(project), 'inline_template').map(({ path }) => path);
  return filesMentioning(project, [...erbTemplates(project), ...withInline], word).flatMap(({ path }) =>
    templatesIn(code, path),
  );
}

export const namesIn = ({ variables: { reads, writes } }: Template): ErbName[] => [...reads, ...writes];

/** What a name without `::` means at a call, or with none where no code sets it. */
export function meaningAt(code: Code, caller: Caller | undefined, name: string): Subject {
  const visible = caller ? code.analysis.variablesAt(caller.file, caller.call.start) : [];
  const first = visible.find(({ binding }) => binding.name === name);
  const bound = first && boundAt(code, first.file, first.binding.variable);
  return bound ? withSiteBindings(code, bound) : { kind: code.project.findFact(name) ? 'fact' : 'variable', name };
}

/** What a name with `::` means, whoever renders the template. */
function qualifiedMeaning(code: Code, written: string): Subject {
  const cut = written.lastIndexOf('::');
  const name = withoutLeadingColons(written.slice(cut));
  if (cut > 0)
    return canonical(code, {
      kind: 'variable',
      name,
      owner: { kind: 'class', name: normalName(written.slice(0, cut)) },
    });
  for (const path of code.project.mainManifests()) {
    const file = code.project.source(path);
    const [binding] = (file && code.analysis.variables(file).scopes[0]?.bindings.get(name)) ?? [];
    if (binding) return withSiteBindings(code, boundAt(code, file!, binding.variable)!);
  }
  return meaningAt(code, undefined, name);
}

/** Each variable that the name is to some caller. Never empty. */
export function meaningsOf(code: Code, template: Template, name: string, onlyIfCertain = false): Subject[] {
  if (name.includes('::')) return [qualifiedMeaning(code, name)];
  const callers = template.callers().filter(({ isCertain }) => isCertain || !onlyIfCertain);
  const bounds = callers.map((caller) => meaningAt(code, caller, name)).filter((subject) => subject.kind === 'bound');
  const distinct = new Map(bounds.map((bound) => [bound.bindings[0].binding, bound]));
  return distinct.size > 0 ? [...distinct.values()] : [meaningAt(code, undefined, name)];
}
