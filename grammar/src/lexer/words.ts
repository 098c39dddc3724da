import { excerpt } from '../problems.ts';
import { HYPHEN, UNDERSCORE, hasScope, isLower, isUpper, isWord, skipVariableName, skipWord } from './characters.ts';
import type { Scanner } from './scanner.ts';
import { KEYWORDS, T, type Terminal } from './terminals.ts';

function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A name, keyword or bare string. */
export function word(scanner: Scanner): void {
  const { text, at: start } = scanner;
  let end = start;
  let isName = true;
  do {
    const segment = hasScope(text, end) ? end + 2 : end;
    const first = text.charCodeAt(segment);
    if (first === UNDERSCORE) isName = false;
    else if (isUpper(first) && !scanner.lenient) break;
    else if (!isLower(first)) return malformedName(scanner, T.Name);
    end = skipWord(text, segment);
    while (text.charCodeAt(end) === HYPHEN) {
      let after = end + 1;
      while (text.charCodeAt(after) === HYPHEN) after++;
      if (!isWord(text.charCodeAt(after))) break;
      end = skipWord(text, after);
      isName = false;
    }
  } while (hasScope(text, end));

  if (scanner.lenient && unquotedText(scanner, URL)) return;
  const value = text.slice(start, end);
  let type = isName ? ((end - start <= 8 ? KEYWORDS.get(value) : undefined) ?? T.Name) : T.Word;
  if ((type === T.Plan || type === T.Apply) && scanner.dialect !== 'plan') type = T.Name;
  scanner.push(type, end, value, value);
}

const URL = /[a-z]+:\/\/[\w./@:%~-]*[\w/]/y;

/** An absolute path that cannot be a regex: no `/` ends it, and none follows on its line unless it has two parts. */
export const PATH = /(?:(?:\/[\w.-]+){2,}|\/[\w.-]+(?![^\n/]{0,200}\/)(?![ \t]*\r?$))(?=[ \t]*(?:[,:;\])}]|\r?$))/my;

/** Takes what matches `pattern` as a string that lacks its quotes. */
export function unquotedText(scanner: Scanner, pattern: RegExp): boolean {
  const { text, at: start } = scanner;
  const end = matchEnd(pattern, text, start);
  if (end === undefined) return false;
  const shown = excerpt(text.slice(start, end));
  scanner.problems.guess({ start, end }, 'unquoted_text', `${shown} needs quotes`, { help: `write '${shown}'` });
  scanner.emit(T.Word, end);
  return true;
}

export function typeName(scanner: Scanner): void {
  const { text } = scanner;
  let end = scanner.at;
  do {
    const segment = hasScope(text, end) ? end + 2 : end;
    if (!isUpper(text.charCodeAt(segment))) return malformedName(scanner, T.TypeName);
    end = skipWord(text, segment);
  } while (hasScope(text, end));
  if (scanner.lenient && text.charCodeAt(end) === HYPHEN && isWord(text.charCodeAt(end + 1))) {
    return malformedName(scanner, T.TypeName);
  }
  scanner.emit(T.TypeName, end);
}

const LOOSE_NAME = /(?:::|\w|-(?=\w))+/y;

/** Takes all that was meant as one name, so that the tree has it. */
function malformedName(scanner: Scanner, type: Terminal): void {
  const { text, at: start, problems } = scanner;
  const range = { start, end: matchEnd(LOOSE_NAME, text, start)! };
  const name = text.slice(start, range.end);
  const shown = excerpt(name);
  if (/::(?![a-z])/i.test(name)) {
    problems.guess(range, 'incomplete_name', `in '${shown}', a name that starts with a letter must follow '::'`);
  } else if (name.includes('-')) {
    problems.flag(range, 'hyphen_in_name', `the name '${shown}' may not contain a hyphen`, { help: "use '_'" });
  } else if (type === T.Name) {
    problems.flag(range, 'capital_in_name', `each part of the name '${shown}' must start with a lowercase letter`);
  } else {
    problems.flag(range, 'lowercase_in_type', `each part of the type name '${shown}' must start with a capital`, {
      help: `write '${shown.replace(/::[a-z]/g, (part) => part.toUpperCase())}'`,
    });
  }
  scanner.emit(type, range.end);
}

const ENCLOSED_NAME = /\{(?:::)?\w+(?:::\w+)*\}/y;
const HYPHENATED_TARGET = /(?:-\w+)+(?=[ \t]*=(?![=~>]))/y;

export function variable(scanner: Scanner): void {
  const { text, at: start } = scanner;
  let end = skipVariableName(text, start + 1);
  if (end === start + 1) {
    const close = matchEnd(ENCLOSED_NAME, text, end);
    if (close !== undefined) return enclosedVariable(scanner, close);
  }
  // `$a-b` subtracts, but as the target of an assignment it can only be Puppet 3's hyphenated name.
  if (text.charCodeAt(end) === HYPHEN) end = matchEnd(HYPHENATED_TARGET, text, end) ?? end;
  else if (scanner.lenient && hasScope(text, end)) {
    end += 2;
    scanner.problems.guess({ start, end }, 'incomplete_name', "a variable's name must follow '::'");
  }
  scanner.emit(T.Variable, end, text.slice(start + 1, end));
}

function enclosedVariable(scanner: Scanner, end: number): void {
  const { text, at: start } = scanner;
  const name = text.slice(start + 2, end - 1);
  scanner.problems.guess({ start, end }, 'interpolation_outside_string', "'${…}' works only inside double quotes", {
    help: `write '$${excerpt(name)}'`,
  });
  scanner.emit(T.Variable, end, name);
}

const NUMBER = /(?:0[xX][\dA-Fa-f]+|\d+(?:\.\d+)?(?:[eE]-?\d+)?)\b/y;

export function number(scanner: Scanner): void {
  const { text, at: start } = scanner;
  const matched = matchEnd(NUMBER, text, start);
  const end = matched ?? skipWord(text, start);
  const raw = text.slice(start, end);
  const fault = matched === undefined ? 'is not a number' : numberFault(raw);
  if (fault) {
    scanner.problems.guess({ start, end }, 'invalid_number', `'${excerpt(raw)}' ${fault}`, {
      help: 'if it is meant as text, put it in quotes',
    });
  }
  scanner.emit(fault ? T.Invalid : T.Number, end);
}

function numberFault(raw: string): string | undefined {
  if (/^0[^.xX]/.test(raw) && !/^[0-7]+$/.test(raw))
    return 'starts with 0, which makes it octal: only the digits 0 to 7 may follow';
  if (/^0\.0+[eE]/.test(raw)) return 'is not a number: zero takes no exponent';
  return Number(raw) === Infinity ? 'is too large for a number' : undefined;
}
