// Reads puppet-lint's settings from a Rakefile, or a file given to `--load`, as text. Nothing is run.
import type { Settings } from '../settings.ts';
import {
  type Change,
  nothingSet,
  type PuppetLintSettings,
  relativeLayout,
  switchRule,
  unknownChecks,
  withChange,
} from './model.ts';
import { leftOutByRake } from './rake-globs.ts';

export interface RubySettings extends PuppetLintSettings {
  /** The file holds nothing but settings that were understood. */
  readonly complete: boolean;
}

const STRING = /'[^'\n]*'|"[^"\n]*"/.source;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|#.*`, 'g');
const LITERAL = new RegExp(`^(?:${STRING}|:\\w+)$`);

/** One statement for each entry, with a list that runs over several lines joined. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let open = 0;
  for (const rawLine of text.replace(/^=begin\b[^]*?^=end\b/gm, '').split('\n')) {
    const line = rawLine.replace(STRING_OR_COMMENT, '$1').trim();
    if (line === '') continue;
    if (open > 0) statements[statements.length - 1] += ` ${line}`;
    else statements.push(line);
    for (const [bracket] of line.replace(new RegExp(STRING, 'g'), '').matchAll(/[[\]()]/g)) {
      open = Math.max(0, open + ('[('.includes(bracket) ? 1 : -1));
    }
  }
  return statements;
}

/** A literal string or list of them, or a variable that holds one. */
function listIn(source: string, variables: ReadonlyMap<string, string[]>): string[] | undefined {
  const value = source.replace(/\.freeze$/, '');
  if (value.includes('#{')) return undefined;
  if (LITERAL.test(value)) return listIn(`[${value}]`, variables);
  const words = /^%[wWiI][[({](.*)[\])}]$/.exec(value);
  if (words) return words[1]!.split(/\s+/).filter(Boolean);
  const items = /^\[(.*)\]$/.exec(value)?.[1]?.match(new RegExp(`${STRING}|[^\\s,]+`, 'g'));
  if (items?.every((item) => LITERAL.test(item))) return items.map((item) => item.replace(/^['":]|['"]$/g, ''));
  return /^\[\s*\]$/.test(value) ? [] : variables.get(value);
}

/** The settings whose value is a list. */
const LISTS = new Set(['ignore_paths', 'pattern', 'only_checks', 'disable_checks', 'top_scope_variables']);

function assignment(name: string, value: string): Change | undefined {
  const truth = value === 'true' ? true : value === 'false' ? false : undefined;
  if (name === 'relative' && truth !== undefined) return relativeLayout(truth);
  if (name === 'fail_on_warnings' && truth !== undefined)
    return { settings: { failOn: truth ? 'warnings' : 'errors' } };
  if (name === 'chars_per_indent' && /^[1-8]$/.test(value)) return { settings: { indentWidth: Number(value) } };
  return undefined;
}

function settingsOf(lists: ReadonlyMap<string, string[]>): Settings {
  const [onlyChecks, topScopeVariables] = [lists.get('only_checks'), lists.get('top_scope_variables')];
  const leftOut = leftOutByRake(lists.get('pattern'), lists.get('ignore_paths'));
  return {
    ...(onlyChecks?.length && { onlyChecks }),
    ...(topScopeVariables && { topScopeVariables }),
    ...(leftOut.length > 0 && { leftOutByRake: leftOut }),
  };
}

export function readRubySettings(text: string, ruleNames: readonly string[]): RubySettings {
  const variables = new Map<string, string[]>();
  const lists = new Map<string, string[]>();
  const unread: string[] = [];
  let result = nothingSet();
  let complete = true;
  const named: string[] = [];
  /** The parameter of the block that was opened last, if that block configures the lint task. */
  let taskParameter: string | undefined;

  const switchRules = (names: readonly string[], severity: 'on' | 'off'): void => {
    for (const name of names) if (ruleNames.includes(name)) result = withChange(result, switchRule(name, severity));
    named.push(...names);
  };

  for (const statement of statementsOf(text)) {
    const blockParameter = /(?:\bdo|\{)\s*\|\s*(\w+)\s*\|$/.exec(statement)?.[1];
    if (blockParameter && statement.includes('PuppetLint::RakeTask')) taskParameter = blockParameter;
    else if (blockParameter === taskParameter) taskParameter = undefined;

    const [, receiver, message] = /^(?:::)?(PuppetLint\.configuration|\w+)\.(.*)$/.exec(statement) ?? [];
    const isOurs = receiver === 'PuppetLint.configuration' || receiver === taskParameter;
    const call = (isOurs ? message : undefined)?.replace(/^send[( ]\s*:?['":](\w+)['"]?(?:\.to_sym)?\s*\)?$/, '$1');
    const [, verb, check] = /^(disable|enable)_(\w+)(?:\(\))?$/.exec(call ?? '') ?? [];
    const [, name = '', operator, value = ''] = /^(\w+)\s*(\+?=|<<)\s*(.+)$/.exec(call ?? statement) ?? [];
    const list = listIn(value, variables);
    const change = call && operator === '=' ? assignment(name, value) : undefined;
    const store = call ? LISTS.has(name) && lists : variables;

    if (check) switchRules([check], verb === 'enable' ? 'on' : 'off');
    else if (change) result = withChange(result, change);
    else if (store && list) store.set(name, operator === '=' ? list : [...(store.get(name) ?? []), ...list]);
    else if (!/^require\s+['"]puppet-lint['"]$/.test(statement)) complete = false;
    if (store === lists && !list) unread.push(`${name} is ignored, since its value is Ruby that pplint does not run`);
    // It takes the place of the default, and of an rc file's.
    if (store === lists && list && name === 'ignore_paths' && operator === '=')
      result = withChange(result, { settings: { ignorePaths: [] } });
  }
  // The task applies these in this order, after all else.
  result = withChange(result, { settings: settingsOf(lists) });
  switchRules(lists.get('disable_checks') ?? [], 'off');
  // The PDK writes `disable_relative` into every Rakefile, although it names no check.
  const checks = [...named, ...(result.settings.onlyChecks ?? [])].filter((name) => name !== 'relative');
  return { ...result, notices: [...unread, ...unknownChecks(checks, ruleNames)], complete };
}
