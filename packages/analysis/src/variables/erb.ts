import { erbTagsIn } from '@pplint/project';
import type { ErbRead, ErbVariables } from '../model.ts';

const READ =
  /(?<![\w@])@(\w+)|(?:\bscope\s*\[|\b(?:lookupvar|has_variable\?|scope\.(?:exist|include)\?|instance_variable_(?:get|defined\?))\s*\(?)\s*(?:['"]@?((?:::)?\w+(?:::\w+)*)['"]|:@?(\w+)|(\S))/dg;
/** Ways to reach variables without naming them, or to hand the scope to another template. */
const OPEN =
  /\b(?:binding|instance_variables|to_hash|eval|function_(?:inline_)?(?:template|epp))\b|\bcall_function\W+(?:inline_)?(?:template|epp)\b/;

/** Reads an ERB template as text. */
export function erbVariablesIn(text: string): ErbVariables {
  const reads: ErbRead[] = [];
  let open = false;
  for (const { text: code, start: offset } of erbTagsIn(text)) {
    if (/^#.*$/.test(code)) continue;
    open ||= OPEN.test(code);
    for (const match of code.matchAll(READ)) {
      const group = [1, 2, 3].find((index) => match[index] !== undefined);
      if (group === undefined) {
        open = true;
        continue;
      }
      const [start, end] = match.indices![group]!;
      reads.push({ name: match[group]!, start: offset + start, end: offset + end });
    }
  }
  return { reads, open };
}
