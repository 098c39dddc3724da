// From a template's file or text to what it gives.
import { types } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import type { Location, TextFile } from '@pplint/project';
import { parseErb, plainTextOfErb, type RubyTree } from '@pplint/project/ruby';
import type { Frame } from '../body/frame.ts';
import { BUDGETS } from '../budgets.ts';
import { renderErb } from '../ruby/template.ts';
import type { Universe } from '../universe.ts';
import { skippedText } from '../values/output.ts';
import { UNSURE, type Value } from '../values/value.ts';
import { isRunaway } from './in-puppet.ts';

/** A template without Ruby is its text. Undefined if it nests too deeply. */
type Parsed = string | RubyTree | undefined;

const parse = (text: string): Parsed => plainTextOfErb(text) ?? parseErb(text);
const parsedFile = perObject(({ text }: TextFile) => parse(text));
const parsedTexts = perObject((_universe: Universe) => new Map<string, Parsed>());

const DECLARES = /\b(?:function_|call_function\W+)(?:include|contain|require|realize|create_resources|ensure_\w+)\b/;

function render(
  frame: Frame,
  text: string,
  parsed: () => Parsed,
  at: Location | Pick<Location, 'path'>,
  needsText = true,
): Value {
  if (text.length > BUDGETS.templateCharacters) return frame.beyond('templateCharacters', types.string());
  const tree = parsed();
  if (typeof tree === 'string') return needsText ? tree : skippedText(frame);
  if (!tree) return frame.beyond('rubyNesting', types.string());
  // What Ruby cannot parse is reported by the check of the file, or of the call.
  if (tree.errors.length > 0) return frame.unknown(types.string());
  const name = 'start' in at ? text : at.path;
  const { stack } = frame;
  const depth = stack.length;
  const result = isRunaway(frame, name)
    ? UNSURE
    : (stack.push({ name, path: frame.path }), renderErb(frame, tree.program, at, needsText));
  stack.length = depth;
  if (result !== UNSURE) return result;
  if (DECLARES.test(text)) frame.gap('function', 'template');
  return frame.unknown(types.string());
}

/** Undefined if it cannot be read. */
export function renderErbFile(frame: Frame, path: string, needsText: boolean): Value {
  const file = frame.project.text(path);
  return file && render(frame, file.text, () => parsedFile(file), { path }, needsText);
}

export function renderInlineErb(frame: Frame, text: Value, at: Location): Value {
  if (typeof text !== 'string') return frame.unknown(types.string());
  const known = parsedTexts(frame.universe);
  return render(frame, text, () => (known.has(text) ? known : known.set(text, parse(text))).get(text), at);
}
