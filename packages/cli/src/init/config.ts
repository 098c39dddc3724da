import type { RuleSetting, Settings } from '@pplint/linter';
import { stringify } from 'yaml';

/** In puppet-lint's globs `*` crosses `/`, and in `.gitignore` it does not. */
export function toIgnorePattern(glob: string): string {
  const segments = glob.replace(/^\.\//, '').split('/');
  const widened = segments.map((segment, index) => {
    const isCovered = !segment.startsWith('*') || segment === '**' || segments[index - 1] === '**';
    return isCovered ? segment : `**/${segment}`;
  });
  return `/${widened.join('/')}`.replace(/^\/\*\*/, '**');
}

function rulesOf({ rules = {}, onlyChecks = [] }: Settings, ruleNames: readonly string[]): object {
  const chosen = onlyChecks.filter((name) => ruleNames.includes(name)).map((name) => [name, { severity: 'on' }]);
  const entries = Object.entries<RuleSetting>({ ...Object.fromEntries(chosen), ...rules });
  // In pplint.yaml, giving a rule options switches it on.
  const isSwitchedOn = (name: string): boolean => onlyChecks.length === 0 || onlyChecks.includes(name);
  return Object.fromEntries(
    entries
      .filter(([name, { severity }]) => severity !== undefined || isSwitchedOn(name))
      .map(([name, setting]) => [name, setting.options ? setting : setting.severity]),
  );
}

export const baselineText = (name: string): string =>
  `# Accepted findings. After a clean-up, run: pplint --write-baseline ${name}\nbaseline: ${name}\n`;

/** The text of a pplint.yaml with these settings. */
export function configText(settings: Settings, ruleNames: readonly string[]): string {
  const section = (comment: string, key: string, value: object | undefined): string[] =>
    value && Object.keys(value).length > 0 ? [`# ${comment}\n${stringify({ [key]: value })}`] : [];
  const presets = settings.onlyChecks ? [] : (settings.presets ?? ['recommended']);
  return [
    `# Settings for pplint. 'pplint rules' lists the rules, and 'pplint explain RULE' describes one.\nversion: 1\npresets: [${presets.join(', ')}]\n`,
    `# What fails a run: errors, faults (likely ones too) or warnings (style too).\nfail_on: ${settings.failOn ?? 'errors'}\n`,
    ...section('Each is off, on, info, warning or error.', 'rules', rulesOf(settings, ruleNames)),
    ...section('Not checked or formatted. Patterns are as in .gitignore.', 'exclude', settings.exclude),
    ...section(
      'Variables that the site sets, and that are not facts.',
      'top_scope_variables',
      settings.topScopeVariables,
    ),
    ...section('For the formatter and the layout rules.', 'format', {
      ...(settings.indentWidth && { indent_width: settings.indentWidth }),
      ...(settings.strictIndentVersion && { strict_indent_version: settings.strictIndentVersion }),
    }),
  ].join('\n');
}
