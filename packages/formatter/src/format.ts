import { applyEdits, type Dialect, type Edit, limitOf, Lines, parse, type Parsed } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { hasTangledHeredoc } from '@pplint/grammar/layout';
import { FormatError } from './format-error.ts';
import { damageOf } from './guard.ts';
import { hasSameLines } from './lines.ts';
import { print, type Widths } from './print/index.ts';
import { alignComments, indentLines, moveTextBlocks, restoreLineEndings, restoreUnformatted } from './settle.ts';

export interface FormatOptions {
  /** Spaces for each level; 2 unless given. */
  readonly indentWidth?: number | undefined;
  /** 140 unless given. */
  readonly lineWidth?: number | undefined;
  /** The version of puppet-lint's strict_indent plugin that the result must pass, if any. */
  readonly strictIndentVersion?: number | undefined;
  /** `manifest` unless given. An EPP template comes back unchanged. */
  readonly dialect?: Dialect | undefined;
}

const MAX_PASSES = 8;

/** Formats Puppet code. Throws a `FormatError` rather than return text that means something else. */
export function format(text: string, options: FormatOptions = {}): string {
  const { indentWidth = 2, lineWidth = 140, strictIndentVersion, dialect = 'manifest' } = options;
  for (const [name, value] of Object.entries({ indentWidth, lineWidth })) {
    if (!Number.isInteger(value) || value < 1)
      throw new RangeError(`${name} must be a whole number above 0, not ${value}`);
  }
  if (dialect === 'epp') return text;

  let current = parse(text, dialect);
  const problem = current.errors[0];
  if (problem) {
    const position = new Lines(text).positionAt(problem.start);
    throw new FormatError(limitOf(current) ? 'limit' : 'syntax', problem.message, problem, position);
  }
  if (hasTangledHeredoc(current)) return text;

  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { result, isFinal } = formatOnce(current, { indentWidth, lineWidth }, strictIndentVersion);
    if (isFinal) return result.text;
    current = result;
  }
  throw bug('the layout does not come to rest');
}

function formatOnce(
  source: Parsed,
  widths: Widths,
  strictIndentVersion: number | undefined,
): { result: Parsed; isFinal: boolean } {
  const { text, mayMoveAgain } = print(source, widths);
  const printed = checked(source, text);
  let result = printed;
  const apply = (edits: readonly Edit[]): void => {
    if (edits.length > 0) result = checked(source, applyEdits(result.text, edits));
  };
  const outsideUnformatted = (edits: readonly Edit[]): Edit[] => {
    const unformatted = edits.length > 0 ? layout.unformattedRanges(result) : [];
    return edits.filter((edit) => !layout.covers(unformatted, edit.start));
  };
  apply(indentLines(result, widths.indentWidth, strictIndentVersion));
  apply(restoreUnformatted(source, result));
  apply(outsideUnformatted([...moveTextBlocks(source, result), ...alignComments(source, result)]));
  apply(outsideUnformatted(restoreLineEndings(source, result)));

  // A break made in this pass is the author's to the next run, which may then lay out its surroundings differently.
  const isFinal =
    result === source || (!mayMoveAgain && result === printed && hasSameLines(source, result, widths.lineWidth));
  return { result, isFinal };
}

/** Parses a new text, and makes sure that it differs from the source in layout alone. */
function checked(source: Parsed, text: string): Parsed {
  if (text === source.text) return source;
  const result = parse(text, source.dialect);
  const damage = damageOf(source, result);
  if (damage) throw bug(damage);
  return result;
}

function bug(what: string): FormatError {
  return new FormatError('bug', `not formatted, because ${what}. This is a bug in pplint: please report it`);
}
