import type { Example, Rule } from '@pplint/linter';
import { ruleSet } from '@pplint/rules';
import { byName, factsOf, filesOf, presetsOf } from './rule-facts.ts';

const LANGUAGES: readonly [RegExp, string][] = [
  [/\.pp$/, 'puppet'],
  [/\.e?ya?ml$/, 'yaml'],
  [/\.json$/, 'json'],
  [/\.rb$|Puppetfile$/, 'ruby'],
];

/** Keeps what a rule's author put in backticks as code, and all else as text. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[\\<*[|$~]/g, (match) => (match.length > 1 ? match : `\\${match}`));

const cell = (text: string): string => prose(text).replace(/(?<!\\)\|/g, '\\|');

function exampleBlocks(example: Example): string[] {
  return filesOf(example).map(({ path, text }) => {
    const language = LANGUAGES.find(([pattern]) => pattern.test(path ?? '.pp'))?.[1] ?? 'text';
    const block = `\`\`\`${language}\n${text}\n\`\`\``;
    return path ? `\`${path}\`\n\n${block}` : block;
  });
}

function section(rule: Rule): string[] {
  const facts = factsOf(rule, (text) => `\`${text}\``).map(([label, text]) => `- ${label}: ${prose(text)}`);
  return [
    `## ${rule.name}`,
    prose(`${rule.summary} ${rule.why}`),
    facts.join('\n'),
    '**Reported**',
    ...exampleBlocks(rule.bad),
    '**Accepted**',
    ...exampleBlocks(rule.good),
  ];
}

/** The text of docs/rules.md. */
export function ruleReference(): string {
  const rules = byName(ruleSet.rules);
  const rows = rules.map((rule) => {
    const presets = presetsOf(rule).map(({ preset }) => preset);
    return `| [${rule.name}](#${rule.name}) | ${cell(rule.summary)} | ${presets.join(', ')} | ${rule.fix ?? ''} |`;
  });
  const parts = [
    '<!-- Generated from the rules by `npm run docs:rules`. -->',
    '# Rules',
    '`pplint explain RULE` prints the same text, and `pplint rules` shows which rules are on in a repository. ' +
      'The default preset is `recommended`; [Configuration](configuration.md) says how to choose others and how to switch a rule on or off.',
    ['| Rule | Reports | Presets | Fix |', '| --- | --- | --- | --- |', ...rows].join('\n'),
    ...rules.flatMap(section),
  ];
  return `${parts.join('\n\n')}\n`;
}
