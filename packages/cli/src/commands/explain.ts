import { type Example, type Rule, UserError } from '@pplint/linter';
import { defineCommand } from '../command.ts';
import { CONFIG_OPTIONS, openSession } from '../open.ts';
import { factsOf, filesOf } from '../rule-facts.ts';
import { colorsFor, harmlessLines, print } from '../terminal.ts';
import { didYouMean, wrap } from '../wording.ts';

function exampleText(example: Example): string {
  const texts = filesOf(example).map(({ path, text }) => (path ? `# ${path}\n${text}` : text));
  return harmlessLines(texts.join('\n\n')).replace(/^(?=.)/gm, '  ');
}

function explanation(rule: Rule): string {
  const { bold, red, green } = colorsFor(process.stdout);
  const facts = factsOf(rule, (text) => text).map(([label, text]) => `${wrap(harmlessLines(`${label}: ${text}`))}\n`);
  return [
    `${bold(rule.name)}: ${harmlessLines(rule.summary)}\n`,
    `${wrap(harmlessLines(rule.why))}\n`,
    `${red('Reported:')}\n${exampleText(rule.bad)}\n`,
    `${green('Accepted:')}\n${exampleText(rule.good)}\n`,
    facts.join(''),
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
