import { categoryOf, type Example, type Rule, UserError } from '@pplint/linter';
import { defineCommand } from '../command.ts';
import { CONFIG_OPTIONS, openSession } from '../open.ts';
import { filesOf, FIX_FLAGS, optionsOf, presetsOf } from '../rule-facts.ts';
import { colorsFor, harmlessLines, print } from '../terminal.ts';
import { didYouMean, table, wrap } from '../wording.ts';

function exampleText(example: Example): string {
  const texts = filesOf(example).map(({ path, text }) => (path ? `# ${path}\n${text}` : text));
  return harmlessLines(texts.join('\n\n')).replace(/^(?=.)/gm, '  ');
}

function explanation(rule: Rule): string {
  const { bold, red, green } = colorsFor(process.stdout);
  const presets = presetsOf(rule).map(({ preset, severity }) => `${preset} (${severity})`);
  const facts = [
    ['Presets:', presets.join(', ') || 'none'],
    ['Category:', categoryOf(rule)],
    ['Fix:', rule.fix ? `with ${FIX_FLAGS[rule.fix]}` : 'none'],
    ...optionsOf(rule).map(({ name, initial }) => ['Option:', `${name}, by default ${initial}`]),
  ];
  return [
    `${bold(rule.name)}: ${harmlessLines(rule.summary)}\n`,
    `${wrap(harmlessLines(rule.why))}\n`,
    `${red('Reported:')}\n${exampleText(rule.bad)}\n`,
    `${green('Accepted:')}\n${exampleText(rule.good)}\n`,
    table(facts, ''),
  ].join('\n');
}

export default defineCommand({
  operands: 'RULE',
  options: CONFIG_OPTIONS,
  async run(values, operands): Promise<0> {
    if (operands.length !== 1) throw new UserError("name one rule; 'pplint rules' lists them");
    const name = operands[0]!.replaceAll('-', '_');
    const rules = (await openSession(values)).configuration.allRules;
    const rule = rules.find((candidate) => candidate.name === name);
    if (!rule) {
      const suggestion = didYouMean(
        name,
        rules.map((candidate) => candidate.name),
      );
      throw new UserError(`there is no rule '${name}'${suggestion || "; 'pplint rules' lists them"}`);
    }
    print(explanation(rule));
    return 0;
  },
});
