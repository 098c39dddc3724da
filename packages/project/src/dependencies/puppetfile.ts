import type { Files } from '../files.ts';
import type { TextFile } from '../model.ts';
import { joinPath, parentOf, toAbsolute } from '../paths.ts';
import { callAt, literalOf, type RubyCall } from '../ruby/calls.ts';
import { isGroup, isOperator, outlineRuby, type RubyOutline, type RubyStatement } from '../ruby/outline.ts';
import type { Puppetfile, PuppetfileFault, PuppetfileModule } from './model.ts';
import { type Objection, type OtherTool, rangeOf, type Reading, readModule } from './puppetfile-module.ts';
import { syntaxErrorsIn } from './puppetfile-syntax.ts';

/** What Ruby lets any file call without a receiver, of that which has a use here. */
const OF_RUBY =
  /^(?:p|pp|puts|print|printf|warn|raise|fail|abort|exit|sleep|system|exec|spawn|open|format|sprintf|gem|return|next|nil|true|false|self|not|defined\?|alias|undef|private|public|send|public_send|__\w+__|binding|lambda|proc|loop|catch|throw|at_exit|trap|Array|String|Hash|Integer|URI|Pathname|BEGIN|END)$/;
/** After one of these, any name may be a method. */
const ADDS_METHODS = /^(?:require\w*|(?:auto)?load|\w*eval|instance_exec|extend|include|method_missing|define_\w+)$/;
const OF_LIBRARIAN = /^(?:metadata|modulefile|git|path|github_tarball)$/;
const G10K_SETTING = /^forge\.(baseUrl|cacheTtl)[ \t]+['"]?([^\s'"]+).*/gim;
const ONLY_R10K = /^(?:moduledir|latest|control_branch|default_branch|install_path|local)$/;

/** The values of literals, and of the variables that the file sets to one and never again. */
function valuesIn({ statements, tokens }: RubyOutline): Reading['valueOf'] {
  const variables = new Map<string, string | undefined>();
  const valueOf: Reading['valueOf'] = (expression) => {
    const [item, next] = expression ?? [];
    if (item?.kind === 'name' && !next && variables.has(item.value)) return variables.get(item.value);
    if (item?.kind !== 'dynamic' || next) return literalOf(expression);
    const text = item.value.replace(/#\{\s*([@$]?\w+)\s*\}/g, (whole, name: string) => variables.get(name) ?? whole);
    return text.includes('#{') || text.length > 2000 ? undefined : text;
  };
  const isSet = (index: number): boolean => /^(?:(?:\|\||&&|\+)?=|<<|\.)$/.test(tokens[index + 1]?.value ?? '');
  const timesSet = new Map<string, number>();
  for (const [index, { kind, value }] of tokens.entries())
    if (kind === 'name' && isSet(index)) timesSet.set(value, (timesSet.get(value) ?? 0) + 1);
  for (const [name, equals, ...value] of statements)
    if (isOperator(equals, '=') && timesSet.get(name!.value) === 1) variables.set(name!.value, valueOf(value));
  return valueOf;
}

/** Whether Ruby may know a name that stands alone: as its own, or as a variable or a method of the file. */
function namesIn({ tokens }: RubyOutline): (name: string) => boolean {
  const names = tokens.flatMap(({ kind, value }, index) => (kind === 'name' ? { value, index } : []));
  if (names.some(({ value }) => ADDS_METHODS.test(value))) return () => true;
  const defined = new Set<string>();
  // Several may be set at once, as in `a, b = …`.
  const setting = (index: number): boolean =>
    /^(?:\|\|)?=$/.test(tokens[index + 1]?.value ?? '') ||
    (isOperator(tokens[index + 1], ',') && tokens[index + 2]?.kind === 'name' && defined.has(tokens[index + 2]!.value));
  for (const { value, index } of names.toReversed())
    if (setting(index) || /^(?:def|alias|for|\.)$/.test(tokens[index - 1]?.value ?? '')) defined.add(value);
  return (name) => /^[@$]/.test(name) || OF_RUBY.test(name) || defined.has(name);
}

/** Why r10k fails on a statement, whatever module it is about. */
function objectionTo(
  statement: RubyStatement,
  call: RubyCall,
  isKnown: (name: string) => boolean,
): Objection | undefined {
  const { kind, value: name } = call.name;
  const at = rangeOf([call.name]);
  const next = statement[1];
  if (kind !== 'name' || next?.kind === 'operator' || isGroup(next, '[')) return undefined;
  if (!/^(?:mod|forge|moduledir)$/.test(name)) {
    if (name === 'exclusion' || isKnown(name)) return undefined;
    const takenBy = OF_LIBRARIAN.test(name) ? 'librarian-puppet' : undefined;
    return { ...at, message: `r10k knows no ${name}`, help: 'it knows mod, forge and moduledir', takenBy };
  }
  const bare = [...call.positional, ...call.options.values()]
    .map(([first]) => first)
    .find((first) => first?.kind === 'name' && /^[a-z]/.test(first.value) && !isKnown(first.value));
  if (bare) {
    const help = /^(?:latest|control_branch)$/.test(bare.value) ? `write :${bare.value}` : 'a text needs quotes';
    return { ...rangeOf([bare]), message: `Ruby knows no ${bare.value}`, help };
  }
  const isAmiss = call.positional.length === 0 || (name !== 'mod' && call.positional.length > 1);
  return isAmiss ? { ...at, message: `${name} needs one text in quotes after it` } : undefined;
}

/** The tool that the files around show to be in use, in place of r10k or beside it. */
function otherToolOf(files: Files, { path, text }: TextFile): OtherTool | undefined {
  const beside = (name: string): string => joinPath(parentOf(path), name);
  if (text.search(G10K_SETTING) >= 0 || files.inputs.kind(beside('g10k.yaml'))) return 'g10k';
  const isLibrarians =
    /^#\^syntax detection/m.test(text) ||
    [`${path}.lock`, beside('.librarian')].some((each) => files.inputs.kind(each)) ||
    /^[^#\n]*['"]librarian-puppet/m.test(files.text(beside('Gemfile'))?.text ?? '');
  return isLibrarians ? 'librarian-puppet' : undefined;
}

/** Reads it as r10k does. It is never run, so any other Ruby only makes the list incomplete. */
export function readPuppetfile(files: Files, file: TextFile): Puppetfile {
  const { path } = file;
  // They are no Ruby.
  const text = file.text.replace(G10K_SETTING, (line) => ' '.repeat(line.length));
  const outline = outlineRuby(text);
  const { statements, tokens } = outline;
  const valueOf = valuesIn(outline);
  const isKnown = namesIn(outline);
  const objections: Objection[] = [];
  const modules: PuppetfileModule[] = [];
  let moduleDirectory = joinPath(parentOf(path), 'modules');
  let forge = [...file.text.matchAll(G10K_SETTING)].find(([, name]) => /url/i.test(name!))?.[2];
  let complete = true;
  for (const statement of statements) {
    const call = callAt(statement, 0);
    const value = valueOf(call.positional[0]);
    const method = call.name.kind === 'name' && value !== undefined ? call.name.value : '';
    // What depends on a condition may never be run.
    const object = (objection: Objection): unknown => call.rest.length === 0 && objections.push(objection);
    const objection = objectionTo(statement, call, isKnown);
    if (objection) object(objection);
    if (call.rest.length > 0 || call.block) complete = false;
    if (method === 'mod') modules.push(readModule(statement, call, { path, moduleDirectory, valueOf, object }));
    else if (method === 'moduledir') moduleDirectory = toAbsolute(value!, parentOf(path));
    else if (method === 'forge') forge = value;
    else if (isOperator(statement[1], '=') && valueOf(statement.slice(2)) !== undefined) continue;
    else if (method !== 'exclusion') complete = false;
  }

  const problems = syntaxErrorsIn(text, outline).map((slip) => ({ path, ...slip }));
  const isBeside = (name: string): boolean => files.inputs.kind(joinPath(parentOf(path), name)) !== undefined;
  const isForR10k =
    tokens.some(({ kind, value }) => kind !== 'string' && ONLY_R10K.test(value)) || isBeside('r10k.yaml');
  const includesMetadata = statements.some(([first, next]) => !next && /^(?:metadata|modulefile)$/.test(first!.value));
  const tool = otherToolOf(files, file) ?? (includesMetadata && !isForR10k ? 'librarian-puppet' : undefined);
  const hasConstraints = modules.some(({ version }) => /[<>~]/.test(version?.value ?? ''));
  // librarian-puppet needs a `forge` line, and few deploy environments with it.
  const mayRead = (other: OtherTool): boolean =>
    other === 'g10k' || (forge !== undefined && !isForR10k && (hasConstraints || !isBeside('environment.conf')));
  const faults = (problems.length > 0 ? [] : objections).flatMap(({ takenBy, isMild, ...fault }): PuppetfileFault[] => {
    if (takenBy && takenBy === tool) return [];
    if (!takenBy || !mayRead(takenBy)) return [{ path, ...fault, isRefused: !isMild }];
    return [
      { path, ...fault, help: `only ${takenBy} takes this, and nothing here shows that it is used`, isRefused: false },
    ];
  });
  return {
    path,
    forge,
    moduleDirectory,
    modules,
    resolvesDependencies: tool === 'librarian-puppet' || hasConstraints || /^#.*managed by Bolt/m.test(text),
    includesMetadata,
    complete: complete && problems.length === 0,
    problems,
    faults,
  };
}
