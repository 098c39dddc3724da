import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { UserError } from '@pplint/linter';
import type { Command, Options, Values } from './command.ts';
import { didYouMean } from './wording.ts';

export const HELP_OPTION = { help: { help: 'Show this help', short: 'h' } } as const satisfies Options;

interface Arguments {
  readonly values: Values<Options>;
  readonly operands: readonly string[];
  readonly switches: readonly string[];
}

/** Puts loosely spelt options in full, which must come first because it decides what takes a value. */
function respelt(args: readonly string[], command: Command, options: Options): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((argument, index) => {
    // A hook hands over the names of files as they are, and no `--` before them.
    if (/^-.*[./]/s.test(argument) && existsSync(argument)) return `./${argument}`;
    const spelling = index < end ? /^--?[^=\s]+/.exec(argument)?.[0] : undefined;
    if (!spelling || Object.hasOwn(options, spelling.slice(2))) return argument;
    const name = command.respell?.(spelling);
    return name ? `--${name}${argument.slice(spelling.length)}` : argument;
  });
}

function unknownOption(spelling: string, command: Command): UserError {
  const known = [
    ...Object.keys({ ...command.options, ...HELP_OPTION }).map((name) => `--${name}`),
    ...(command.otherSpellings?.() ?? []),
  ];
  return new UserError(`unknown option ${spelling}${didYouMean(spelling, known) || '; see --help'}`);
}

export function readArguments(args: readonly string[], command: Command): Arguments {
  const options: Options = { ...command.options, ...HELP_OPTION };
  const { tokens } = parseArgs({
    args: respelt(args, command, options),
    options: Object.fromEntries(
      Object.entries(options).map(([name, { value, short }]) => [
        name,
        { type: value ? ('string' as const) : ('boolean' as const), ...(short && { short }) },
      ]),
    ),
    // Its strict mode would do the checks below, but not in a user's words.
    strict: false,
    tokens: true,
  });

  const values: Record<string, string | true> = {};
  const operands: string[] = [];
  const switches: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') operands.push(token.value);
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option) {
      if (!command.acceptsSwitch?.(rawName)) throw unknownOption(rawName, command);
      switches.push(rawName);
    } else if (!option.value) {
      if (value !== undefined) throw new UserError(`${rawName} takes no value`);
      values[name] = true;
    } else if (value === undefined || (!token.inlineValue && value.startsWith('--'))) {
      throw new UserError(`${rawName} needs a value: ${rawName} ${option.choices?.join('|') ?? option.value}`);
    } else if (option.choices && !option.choices.includes(value)) {
      const choices = option.choices.join(', ');
      throw new UserError(`${rawName} takes one of ${choices}, not '${value}'${didYouMean(value, option.choices)}`);
    } else {
      // A list may be given in several parts, as in `--preset a --preset b`.
      values[name] = option.value.includes(',') && values[name] ? `${values[name]},${value}` : value;
    }
  }
  if (!command.operands && operands.length > 0) throw new UserError(`unexpected argument '${operands[0]}'`);
  return { values: values as Values<Options>, operands, switches };
}

/** The items of an option whose value is `A,B`. */
export const listOf = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);
