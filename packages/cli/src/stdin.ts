import { buffer } from 'node:stream/consumers';
import { UserError } from '@pplint/linter';
import { decodeText, diskHost, MemoryHost, toAbsolute } from '@pplint/project';
import type { Options, Values } from './command.ts';

export const STDIN_OPTION = {
  'stdin-filename': { value: 'PATH', help: "Read standard input, as if it were this file ('-' as PATH reads it too)" },
} as const satisfies Options;

export interface StandardInput {
  readonly path: string;
  readonly text: string;
  /** The disk, with the text in place of the file. */
  readonly host: MemoryHost;
}

/** Undefined unless the arguments ask for it. */
export async function readStandardInput(
  values: Values<typeof STDIN_OPTION>,
  operands: readonly string[],
): Promise<StandardInput | undefined> {
  const name = values['stdin-filename'];
  if (name === undefined && !operands.includes('-')) return undefined;
  const other = operands.find((operand) => operand !== '-');
  if (other !== undefined) throw new UserError(`give either standard input or paths such as '${other}', not both`);
  const text = decodeText(await buffer(process.stdin));
  if (typeof text !== 'string') throw new UserError(`${name ?? 'standard input'}: ${text.message}`);
  const path = toAbsolute(name ?? 'stdin.pp');
  return { path, text, host: new MemoryHost({ [path]: text }, diskHost) };
}
