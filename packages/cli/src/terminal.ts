import { describeSystemError } from '@pplint/project';
import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

export const noColors: Colors = picocolors.createColors(false);

/**
 * picocolors would colour a pipe on Windows or in CI. Node's `hasColors()` says no to terminals that it does not know, and
 * lets `FORCE_COLOR` win over `NO_COLOR`, with a warning.
 */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : stream.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(isWanted && !NO_COLOR);
}

/** Control characters, and those that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** GitHub Actions obeys these in a job's log. */
const WORKFLOW_COMMAND = /^\s*:(?=:)|#(?=#\[)/g;
const ZERO_WIDTH_SPACE = '\u200b';

/** Makes users' text one line that a terminal or a CI runner shows and does not obey. */
export function harmless(text: string): string {
  // Most text is plain ASCII that holds no workflow command.
  if (!/[^ -~]|^ *::|##\[/.test(text)) return text;
  const line = text.replace(
    UNPRINTABLE,
    (character) => ESCAPES[character] ?? `\\u{${character.charCodeAt(0).toString(16)}}`,
  );
  return defused(line);
}

const defused = (line: string): string =>
  process.env.GITHUB_ACTION ? line.replace(WORKFLOW_COMMAND, `$&${ZERO_WIDTH_SPACE}`) : line;

/** The same for text whose line breaks and tabs are meant. */
export function harmlessLines(text: string): string {
  return text.replace(/[^\n\t]+?(?=\r?\n|\t|$)/g, (part) => (part === '\r' ? part : harmless(part)));
}

function onWriteError(error: NodeJS.ErrnoException): void {
  // The reader has seen enough, as in `pplint | head`. Fixes still to be written go on.
  if (error.code === 'EPIPE' || process.exitCode === 2) return;
  process.exitCode = 2;
  printError(`cannot write the output: ${describeSystemError(error)}`);
}

const CLEAR_LINE = '\r\x1b[K';
let hasStatus = false;

/** One line on a terminal's standard error. The next status takes its place, as does any output. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  hasStatus = false;
  writeTo(process.stderr, CLEAR_LINE + text);
  hasStatus = text !== '';
}

export function writeTo(stream: NodeJS.WriteStream, text: string): void {
  if (hasStatus && stream.isTTY) showStatus('');
  if (!stream.listeners('error').includes(onWriteError)) stream.on('error', onWriteError);
  if (text !== '') stream.write(text);
}

/** Writes to standard output as it is. Pass users' text through `harmless` unless the format has its own escapes. */
export function print(text: string): void {
  writeTo(process.stdout, text);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

/** JSON.stringify leaves some characters that a terminal obeys. */
export function toJson(value: unknown, indent?: number): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, undefined, indent).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escape)}\n`;
}

/** One line, whatever names it quotes. */
export function printNotice(message: string): void {
  printLongNotice([message]);
}

export function printLongNotice(lines: readonly string[]): void {
  writeTo(process.stderr, `${colorsFor(process.stderr).cyan('note:')} ${lines.map(harmless).join('\n')}\n`);
}

export function printError(...lines: readonly string[]): void {
  writeTo(process.stderr, `${colorsFor(process.stderr).red('pplint:')} ${lines.map(harmless).join('\n')}\n`);
}
