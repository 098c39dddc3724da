// Which parameters a task's script reads, and how. Scripts come in any language, so this knows only the usual ways.
import type { Range } from '@pplint/grammar';

export interface ScriptRead extends Range {
  readonly name: string;
  /** The input method that gives it. */
  readonly from: 'environment' | 'stdin' | 'powershell';
}

const COMMENTS = /<#[^]*?#>|(?:^|(?<=\s))#.*/g;
const STRINGS = /'[^'\n]*'|"[^"\n]*"/g;
const IN_ENVIRONMENT =
  /(?<=\$\{?!?|env:|(?:ENV|environ|getenv|environ\.get|ENV\.fetch)[[(] ?['"])PT_(\w+)\b(?![*@#$])/gi;
const PYTHON_HELPER = /\bdef task\(self, *(\w+)\)/;
/** `params = JSON.parse($stdin.read)` in Ruby, and `params = json.load(sys.stdin)` in Python. Or it is an argument. */
const PARSED_INPUT = /(?:^[ \t]*[$@]?(\w+) *= *|\()(?:JSON\.parse|json\.loads?)\((?:STDIN|\$stdin|sys\.stdin)\b/m;

const blanked = (text: string, pattern: RegExp): string => text.replace(pattern, ({ length }) => ' '.repeat(length));

function readOf(from: ScriptRead['from'], { 0: whole, 1: name = '', index }: RegExpExecArray, base = 0): ScriptRead {
  const start = base + index + whole.lastIndexOf(name);
  return { name, from, start, end: start + name.length };
}

/** A script may set such a variable itself, for another that it calls. */
function fromEnvironment(code: string): ScriptRead[] {
  const set = new Set(Array.from(code.matchAll(/\bPT_(\w+)(?:['"]\] *| +)?=(?![=~])/g), ([, name]) => name));
  const reads = Array.from(code.matchAll(IN_ENVIRONMENT), (match) => readOf('environment', match));
  return reads.filter(({ name }) => !set.has(name));
}

/** The script is taken to keep one name for them, wherever it hands them on. */
function fromStandardInput(code: string): ScriptRead[] {
  const parsed = PARSED_INPUT.exec(code) ?? PYTHON_HELPER.exec(code);
  if (!parsed) return [];
  const name = parsed[1] ?? 'params';
  const variable = `(?<![.\\w])(?:self\\.)?${name}`;
  const changes = code.match(new RegExp(`${variable}(?: *=(?!=| *${name}\\s)|\\.(?:merge!|update)\\()`, 'g'));
  if (changes && changes.length > 1) return [];
  const key = `${variable}(?:\\[|\\.(?:get|fetch)\\()['"](\\w+)['"]`;
  const set = new Set(Array.from(code.matchAll(new RegExp(`${key}\\] *(?:\\|\\|)?=(?![=~])`, 'g')), ([, it]) => it));
  const reads = Array.from(code.matchAll(new RegExp(key, 'g')), (match) => readOf('stdin', match));
  return reads.filter((read) => !set.has(read.name));
}

/** Ruby's task helper passes what it reads as keywords. */
function fromRubyHelper(code: string): ScriptRead[] {
  const method = code.includes('< TaskHelper') ? /\bdef task\([^(){}]*\)/.exec(code) : null;
  const keywords = method ? [...method[0].matchAll(/(?<=[(,])\s*(\w+):/g)] : [];
  return keywords.map((match) => readOf('stdin', match, method!.index));
}

/** The mandatory parameters of the script's own `param( )`. Others may be there for those who run it by hand. */
function fromArguments(code: string): ScriptRead[] {
  const bare = blanked(code, STRINGS);
  const opening = /^\s*(?:\[[^\]]*\]\s*)*param\s*\(/i.exec(bare)?.[0];
  const reads: ScriptRead[] = [];
  let [depth, start] = [0, opening?.length ?? bare.length];
  for (let at = start; at < bare.length && depth >= 0; at++) {
    depth += Number('([{'.includes(bare[at]!)) - Number(')]}'.includes(bare[at]!));
    if (depth > 0 || (depth === 0 && bare[at] !== ',')) continue;
    const declaration = bare.slice(start, at);
    const variable = /\]\s*\$(\w+)\s*$/.exec(declaration);
    const isMandatory =
      /\bMandatory\s*(?:=\s*\$true|[,)])/i.test(declaration) && !/ParameterSetName|Alias/i.test(declaration);
    if (variable && isMandatory) reads.push(readOf('powershell', variable, start));
    start = at + 1;
  }
  return reads;
}

export function readsOfScript(text: string, isPowerShell: boolean): ScriptRead[] {
  const code = blanked(text, COMMENTS);
  const readers = isPowerShell ? [fromArguments] : [fromStandardInput, fromRubyHelper];
  return [fromEnvironment, ...readers].flatMap((read) => read(code));
}
