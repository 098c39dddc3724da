import { HELP_OPTION } from './arguments.ts';
import type { Command, Option } from './command.ts';
import { commands } from './commands/index.ts';
import { table, wrap } from './wording.ts';

function optionRow(name: string, { short, value, help, choices }: Option): string[] {
  return [
    `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`,
    choices ? `${help} ${choices.join(', ')}` : help,
  ];
}

function optionSections(command: Command): string {
  const sections: { heading: string; rows: string[][] }[] = [];
  for (const [name, option] of Object.entries<Option>({ ...HELP_OPTION, ...command.options })) {
    if (option.heading || sections.length === 0) sections.push({ heading: option.heading ?? 'Options', rows: [] });
    sections.at(-1)!.rows.push(optionRow(name, option));
  }
  return sections.map(({ heading, rows }) => `\n${heading}:\n${table(rows)}`).join('');
}

export function commandHelp(name: string, command: Command): string {
  const usage = `Usage: pplint ${name} [OPTIONS] ${command.operands ?? ''}`.trimEnd();
  const description = command.description ? `\n${wrap(command.description)}\n` : '';
  return `${commands[name]!.summary}.\n\n${usage}\n${description}${optionSections(command)}`;
}

export function generalHelp(check: Command): string {
  return `A linter, formatter and language server for the Puppet language.

Usage: pplint [OPTIONS] [PATH...]
       pplint COMMAND [OPTIONS] ...

Commands:
${table(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}
'pplint COMMAND --help' describes a command. Without one, pplint checks, and takes the options below.
${optionSections(check)}`;
}
