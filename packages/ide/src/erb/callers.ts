// Which calls render which templates. An ERB template's `@variables` are those of the scope of the call.
import { literalText } from '@pplint/analysis';
import { escapeRegex } from '@pplint/base/escaping';
import type { Expression, Node } from '@pplint/grammar';
import { baseName, type SourceFile } from '@pplint/project';
import { type Code, found } from '../code.ts';
import { erbTemplates, filesMentioning, puppetCode } from '../files.ts';
import { templateAt } from '../subject.ts';

export interface Caller {
  readonly file: SourceFile;
  readonly call: Node;
  /** No other call spells out more of the template's name, there or in a variable or default that it reads. */
  readonly isCertain: boolean;
}

/** A name, as the known pieces between its unknown parts. */
type Spelling = readonly string[];

const ANY: Spelling = ['', ''];
const MAX_VARIABLES_FOLLOWED = 4;
const COMPUTED_CALL = /(?<!\w)(?:template|epp)\s*\([^)]*\$|\.(?:template|epp)(?![\w'"])/;

function spellingsOf(code: Code, file: SourceFile, node: Expression | undefined, depth = 0): Spelling[] {
  if (!node || depth > MAX_VARIABLES_FOLLOWED) return [ANY];
  const literal = literalText(node);
  if (literal !== undefined) return [[literal]];
  if (node.type === 'Undef') return [];
  if (node.type === 'Selector') return node.entries.flatMap(({ value }) => spellingsOf(code, file, value, depth));
  if (node.type === 'Variable') {
    const resolution = code.analysis.resolveVariable(file, node);
    if (resolution.status !== 'found') return [ANY];
    return resolution.bindings.flatMap(({ file: home, binding: { site, value } }) =>
      spellingsOf(code, home, site.type === 'Parameter' ? site.defaultValue : value, depth + 1),
    );
  }
  if (node.type !== 'InterpolatedString') return [ANY];
  const pieces = [''];
  for (const part of node.parts) {
    const isModule =
      part.type !== 'Text' && part.expression.type === 'Variable' && part.expression.name === 'module_name';
    const text = part.type === 'Text' ? part.value : isModule ? code.project.moduleOf(file.path)?.name : undefined;
    if (text === undefined) pieces.push('');
    else pieces[pieces.length - 1] += text;
  }
  return [pieces];
}

interface Call extends Pick<Caller, 'file' | 'call'> {
  readonly spelling: Spelling;
}

/** Each call of `template()` in a file, or of `epp()`, once for each name that it may be given. */
function callsIn(code: Code, file: SourceFile, isEpp = false): Call[] {
  return code.analysis.references(file).flatMap(({ kind, use, name, computed, node, site }) => {
    if (kind !== 'template' || use !== (isEpp ? 'call' : 'read')) return [];
    const spellings = computed ? spellingsOf(code, file, node as Expression) : [[name]];
    return spellings.map((spelling) => ({ file, call: site, spelling }));
  });
}

const fits = (name: string, spelling: Spelling): boolean =>
  new RegExp(`^${spelling.map(escapeRegex).join('.*')}$`).test(name);

const namesModule = ([first = '']: Spelling): boolean => first.includes('/');

/** With those of the templates that render it. A call that names no module counts only in its own, and as a last resort. */
export function callersOf(code: Code, path: string, seen = new Set([path])): Caller[] {
  const { analysis, project } = code;
  const name = templateAt(code, path)?.name;
  if (!name) return [];
  const isEpp = path.endsWith('.epp');
  // `epp()` adds the ending to a name that lacks it.
  const [home, ending] = [project.moduleOf(path)!, baseName(path).replace(/\.epp$/, '')];
  const isOwn = (other: string): boolean => other.startsWith(`${home.directory}/`);
  const mayCall = (other: string): boolean => {
    const text = project.inputs.read(other);
    if (typeof text !== 'string') return false;
    return text.includes(ending) || ((isOwn(other) || text.includes(`${home.name}/`)) && COMPUTED_CALL.test(text));
  };
  const calls = puppetCode(project)
    .filter(mayCall)
    .flatMap((other) => callsIn(code, project.source(other)!, isEpp))
    .filter(({ spelling }) => fits(name, spelling) || (isEpp && fits(name.slice(0, -'.epp'.length), spelling)));
  const outer = filesMentioning(project, erbTemplates(project), name)
    .filter((file) => analysis.erbVariables(file).templates.includes(name) && seen.size < seen.add(file.path).size)
    .flatMap((file) => callersOf(code, file.path, seen));
  const named = calls.filter(({ spelling }) => namesModule(spelling));
  if (named.length + outer.length === 0)
    return calls.flatMap((call) => (isOwn(call.file.path) ? { ...call, isCertain: false } : []));
  const known = ({ spelling }: Call): number => spelling.join('').length;
  const most = outer.length > 0 ? name.length : Math.max(...named.map(known));
  return [...named.map((call) => ({ ...call, isCertain: known(call) === most })), ...outer];
}

/** The templates that fit the names in a body, and those that they render in turn. */
export function renderedIn(code: Code, file: SourceFile, body: Node): Set<string> {
  const { analysis, project } = code;
  const namesFitting = (spelling: Spelling): readonly string[] =>
    spelling.length === 1
      ? spelling
      : analysis.names('template', spelling[0]!.split('/')[0]).filter((name) => fits(name, spelling));
  const pathsOf = (names: readonly string[]): string[] =>
    names.flatMap((name) => found(project.findTemplate(name)) ?? []);
  const calls = callsIn(code, file).filter(
    ({ call, spelling }) => namesModule(spelling) && body.start <= call.start && call.end <= body.end,
  );
  const paths = new Set(pathsOf(calls.flatMap(({ spelling }) => namesFitting(spelling))));
  for (const path of paths) {
    const text = project.text(path);
    for (const inner of text ? pathsOf(analysis.erbVariables(text).templates) : []) paths.add(inner);
  }
  return paths;
}
