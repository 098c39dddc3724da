import { existsSync, readFileSync } from 'node:fs';
import { dialectOf } from '@pplint/grammar';
import type { Parser, ParserOptions, Printer, SupportLanguage, SupportOptions } from 'prettier';
import { FormatError } from './format-error.ts';
import { format } from './format.ts';

/** The whole file is one node, since `format` attaches comments and checks its own result. */
interface Formatted {
  readonly text: string;
  readonly length: number;
}

/**
 * Prettier turns every CR into LF before a plugin sees the text, which would change the value of a string.
 * The saved file tells what was there; for unsaved text, so do its line endings.
 */
function originalOf(text: string, { filepath, endOfLine }: ParserOptions): string {
  const saved = filepath && existsSync(filepath) ? readFileSync(filepath, 'utf8') : undefined;
  const isCrlf = endOfLine === 'crlf';
  if (saved === undefined) return isCrlf ? text.replaceAll('\n', '\r\n') : text;
  if (saved.replaceAll(/\r\n?/g, '\n') === text) return saved;
  const hasCr = saved.includes('\r');
  if (hasCr && /\r(?!\n)|(?<!\r)\n/.test(saved)) {
    throw new Error('This file mixes line endings, which Prettier hides from plugins. Save it, then format it.');
  }
  return hasCr || isCrlf ? text.replaceAll('\n', '\r\n') : text;
}

function parse(text: string, options: ParserOptions): Formatted {
  // A fenced block in Markdown gets the line endings of the page from Prettier.
  const source = options.parentParser ? text : originalOf(text, options);
  // With any other value Prettier would rewrite the line breaks of the result, those in strings too.
  options.endOfLine = 'lf';
  const dialect = options.filepath ? dialectOf(options.filepath) : 'manifest';
  // As for `pplint format`, tabs and `max_line_length = off` in .editorconfig mean the defaults.
  const indentWidth = options.useTabs ? undefined : options.tabWidth;
  const lineWidth = Number.isFinite(options.printWidth) ? options.printWidth : undefined;
  const strictIndentVersion = options['puppetStrictIndentVersion'] as number | undefined;
  try {
    return {
      text: format(source, { indentWidth, lineWidth, strictIndentVersion, dialect }),
      length: text.length,
    };
  } catch (error) {
    if (!(error instanceof FormatError) || !error.position) throw error;
    const { line, column } = error.position;
    throw Object.assign(new SyntaxError(`${error.message} (${line}:${column})`), { loc: { start: error.position } });
  }
}

/** Whether the comments at the top of the file have the mark. */
const hasMark =
  (mark: RegExp) =>
  (text: string): boolean =>
    mark.test(text.split(/^[ \t]*[^#\s]/m, 1)[0]!);

/** The empty line keeps it out of the documentation of a class. */
const insertPragma = (text: string): string => text.replace(/^(#!.*\n)?/, '$1# @format\n\n');

export const languages: SupportLanguage[] = [
  { name: 'Puppet', parsers: ['puppet'], extensions: ['.pp'], vscodeLanguageIds: ['puppet'] },
];

export const parsers: Record<string, Parser<Formatted>> = {
  puppet: {
    parse,
    astFormat: 'puppet',
    locStart: () => 0,
    locEnd: (node) => node.length,
    hasPragma: hasMark(/@(?:format|prettier)\b/),
    hasIgnorePragma: hasMark(/@no(?:format|prettier)\b/),
  },
};

export const printers: Record<string, Printer<Formatted>> = {
  puppet: { print: (path) => path.node.text, insertPragma },
};

const puppetOptions: SupportOptions = {
  puppetStrictIndentVersion: {
    type: 'int',
    category: 'Puppet',
    description: "The version of puppet-lint's strict_indent plugin that the result must pass.",
  },
};
export { puppetOptions as options };

export const defaultOptions = { printWidth: 140, tabWidth: 2, endOfLine: 'auto' };
