import type { Range } from '@pplint/grammar';
import type { ProjectProblem, TextFile } from '../model.ts';
import { joinPath, parentOf, toAbsolute } from '../paths.ts';
import { callAt, hashOf, literalOf, type RubyCall } from '../ruby/calls.ts';
import { isOperator, outlineRuby, type RubyItem, type RubyStatement } from '../ruby/outline.ts';
import type { Located, Puppetfile, PuppetfileModule } from './model.ts';
import { splitModuleName } from './names.ts';

const REF_OPTIONS = ['tag', 'commit', 'ref', 'branch', 'rev', 'revision', 'version'];
const RESOLVER = /^(?:metadata|modulefile|exclusion)\b|librarian|#\^syntax detection|managed by Bolt/m;
const isValue = (item: RubyItem | undefined): boolean => /^(?:string|symbol|number)$/.test(item?.kind ?? '');

/** The slips that people make in a list of `mod` lines, each of which is a syntax error in Ruby. */
function slipIn(statement: RubyStatement): (Range & { message: string }) | undefined {
  const [first, second] = statement;
  if (first!.kind === 'label' || (isValue(first) && isOperator(second, ','))) {
    return { ...first!, message: 'a comma is missing at the end of the line before' };
  }
  // Ruby 3 reads `:git => 'url'` alone as a pattern match, which fails when it runs.
  if (isValue(first) && isOperator(second, '=>'))
    return { ...first!, message: 'a comma is missing at the end of the line before' };
  if (first!.value !== 'mod' || statement.some((item) => isOperator(item, '?'))) return undefined;
  for (const [index, item] of statement.entries()) {
    const last = statement[index - 1];
    const at = { start: item.start, end: item.end };
    if (item.kind === 'operator' && /[‘’“”]/.test(item.value))
      return { ...at, message: `${item.value} is a typographic quote; write '` };
    if (item.kind === 'number' && /\.\d+\./.test(item.value)) return { ...at, message: 'a version needs quotes' };
    if (isOperator(last, ',') && item.kind === 'name' && item.value === 'mod' && isValue(statement[index + 1])) {
      return { ...last!, message: 'this comma joins two mod lines; remove it' };
    }
    if (isOperator(item, ',') && (index === statement.length - 1 || isOperator(last, ',')))
      return { ...at, message: 'nothing follows this comma' };
    const startsArgument =
      item.kind === 'label' || (isValue(item) && !(item.kind === 'string' && last?.kind === 'string'));
    if (isValue(last) && startsArgument) return { ...at, message: 'a comma is missing before this' };
  }
  return undefined;
}

function readModule(call: RubyCall, path: string, moduleDirectory: string): PuppetfileModule | undefined {
  const [title, second] = call.positional;
  const slug = literalOf(title);
  if (slug === undefined) return undefined;
  const located = (expression: RubyStatement | undefined): Located | undefined => {
    const value = literalOf(expression);
    return value === undefined
      ? undefined
      : { path, start: expression![0]!.start, end: expression!.at(-1)!.end, value };
  };
  const options = (hashOf(call.positional.at(-1)) ?? call).options;
  const type = literalOf(options.get('type'));
  const named = (['git', 'svn', 'local'] as const).find((each) => options.has(each) || type === each);
  const isForge =
    (type ?? 'forge') === 'forge' && !['path', 'github_tarball', 'tarball'].some((each) => options.has(each));
  const source = named ?? (isForge ? 'forge' : 'other');
  const { name, owner } = splitModuleName(slug);
  const installPath = literalOf(options.get('install_path'));
  // librarian-puppet takes several constraints.
  const constraints = call.positional.slice(1).flatMap((each) => located(each) ?? []);
  const joined = constraints.map(({ value }) => value).join(' ');
  const version = second && constraints[0] && { ...constraints[0], end: constraints.at(-1)!.end, value: joined };
  return {
    path,
    start: title![0]!.start,
    end: title!.at(-1)!.end,
    name,
    owner,
    source,
    version: version ?? (source === 'forge' ? located(options.get('version')) : undefined),
    url: literalOf(options.get('git') ?? options.get('svn') ?? options.get('source')),
    ref: source === 'forge' ? undefined : located(options.get(REF_OPTIONS.find((each) => options.has(each)) ?? '')),
    directory: joinPath(installPath === undefined ? moduleDirectory : toAbsolute(installPath, parentOf(path)), name),
  };
}

/** Reads r10k's and librarian-puppet's forms. It is never run, so any other Ruby only makes the list incomplete. */
export function readPuppetfile({ path, text }: TextFile, hasLockFile: boolean): Puppetfile {
  const outline = outlineRuby(text);
  const problems: ProjectProblem[] = [];
  const modules: PuppetfileModule[] = [];
  let moduleDirectory = joinPath(parentOf(path), 'modules');
  let forge: string | undefined;
  let complete = true;
  for (const statement of outline.statements) {
    const slip = slipIn(statement);
    if (slip) problems.push({ path, start: slip.start, end: slip.end, message: slip.message });
    const call = callAt(statement, 0);
    const value = literalOf(call.positional[0]);
    const method = call.name.kind === 'name' && value !== undefined ? call.name.value : '';
    if (call.rest.length > 0) complete = false;
    if (method === 'mod') modules.push(readModule(call, path, moduleDirectory)!);
    else if (method === 'moduledir') moduleDirectory = toAbsolute(value!, parentOf(path));
    else if (method === 'forge') forge = value;
    else if (method !== 'exclusion') complete = false;
  }
  if (outline.problem) {
    // A quote that is left open pairs up with the next line's, and only the last one seems unclosed.
    const runaway = outline.tokens.find(
      ({ kind, start, value }) => kind === 'string' && text[start] !== '<' && value.includes('\n'),
    );
    const quote = runaway && {
      start: runaway.start,
      end: runaway.start + 1,
      message: `this ${text[runaway.start]} is never closed`,
    };
    problems.splice(0, problems.length, { path, ...(quote ?? outline.problem) });
  }
  const resolvesDependencies =
    hasLockFile || RESOLVER.test(text) || modules.some(({ version }) => /[<>~]/.test(version?.value ?? ''));
  return {
    path,
    forge,
    resolvesDependencies,
    moduleDirectory,
    modules,
    complete: complete && problems.length === 0,
    problems,
  };
}
