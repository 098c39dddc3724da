// Reads puppet-lint's settings from a Rakefile, or a file given to `--load`, as text. Nothing is run.
import {
  type Change,
  nothingSet,
  type PuppetLintSettings,
  relativeLayout,
  switchRule,
  unknownChecks,
  withChange,
} from './model.ts';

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

/** A literal list of strings, or a variable that holds one. */
function listIn(source: string, variables: ReadonlyMap<string, string[]>): string[] | undefined {
  const value = source.replace(/\.freeze$/, '');
  const words = /^%[wWiI][[({](.*)[\])}]$/.exec(value);
  if (words) return words[1]!.split(/\s+/).filter(Boolean);
  const items = /^\[(.*)\]$/.exec(value)?.[1]?.match(new RegExp(`${STRING}|[^\\s,]+`, 'g'));
  if (items?.every((item) => LITERAL.test(item))) return items.map((item) => item.replace(/^['":]|['"]$/g, ''));
  return /^\[\s*\]$/.test(value) ? [] : variables.get(value);
}

function assignment(name: string, value: string, list: string[] | undefined): Change | undefined {
  const truth = value === 'true' ? true : value === 'false' ? false : undefined;
  if (name === 'relative' && truth !== undefined) return relativeLayout(truth);
  if (name === 'fail_on_warnings' && truth !== undefined) return { output: { failOnWarnings: truth } };
  if (name === 'chars_per_indent' && /^[1-8]$/.test(value)) return { settings: { indentWidth: Number(value) } };
  if (name === 'ignore_paths' && list) return { settings: { ignorePaths: list } };
  if (name === 'only_checks' && list) return { settings: { onlyChecks: list } };
  if (name === 'top_scope_variables' && list) return { settings: { topScopeVariables: list } };
  return undefined;
}

export function readRubySettings(text: string, ruleNames: readonly string[]): RubySettings {
  const variables = new Map<string, string[]>();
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
    const call = (isOurs ? message : undefined)?.replace(/^send[( ]\s*['":](\w+)['"]?\s*\)?$/, '$1');
    const [, verb, check] = /^(disable|enable)_(\w+)(?:\(\))?$/.exec(call ?? '') ?? [];
    const [, name, value] = /^(\w+)\s*=\s*(.+)$/.exec(call ?? statement) ?? [];
    const list = value === undefined ? undefined : listIn(value, variables);
    const change = call && name && value ? assignment(name, value, list) : undefined;

    if (check) switchRules([check], verb === 'enable' ? 'on' : 'off');
    else if (change) result = withChange(result, change);
    else if (call && name === 'disable_checks' && list) switchRules(list, 'off');
    else if (!call && name && list) variables.set(name, list);
    else if (!/^require\s+['"]puppet-lint['"]$/.test(statement)) complete = false;
  }
  // The PDK writes `disable_relative` into every Rakefile, although it names no check.
  const checks = [...named, ...(result.settings.onlyChecks ?? [])].filter((name) => name !== 'relative');
  return { ...result, notices: unknownChecks(checks, ruleNames), complete };
}
