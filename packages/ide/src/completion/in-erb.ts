// The Ruby at the cursor is seldom complete, so this goes by the text before it.
import { erbTagsIn, type TextFile } from '@pplint/project';
import type { Code } from '../code.ts';
import { type Template, templatesIn } from '../erb/templates.ts';
import type { Proposal, Proposals } from './model.ts';
import { factKeys, variables } from './variables.ts';
import { before, wordAround } from './words.ts';

const FACT_KEY = /(?:@|scope\[['"](?:::)?)(facts|trusted)(?:['"]\])?((?:\[['"][^'"]*['"]\])*)\[['"][\w-]*$/;
const INSTANCE_VARIABLE = /(?<![\w@.'"-])@\w*$/;
const NAME_IN_QUOTES = /(?:\bscope\[|\b(?:lookupvar|has_variable\?|scope\.(?:exist|include)\?)[( ])\s*\\?['"][\w:]*$/;

function isInTag(text: string, offset: number): boolean {
  // The tag may not be closed yet.
  return erbTagsIn(`${text.slice(0, offset)} %>`).at(-1)?.end === offset + 1;
}

function variablesOf(code: Code, template: Template, file: TextFile, typed: string): Proposal[] {
  const callers = template.callers();
  const ofCallers = callers.flatMap((caller) => variables(code, caller.file, caller.call.start, typed));
  return callers.length > 0 ? ofCallers : variables(code, file, 0, typed);
}

export function proposalsInErb(code: Code, file: TextFile, offset: number): Proposals | undefined {
  const line = before(file, offset);
  const [, hash, keys = ''] = FACT_KEY.exec(line) ?? [];
  const isQuoted = NAME_IN_QUOTES.test(line);
  if (!hash && !isQuoted && !INSTANCE_VARIABLE.test(line)) return undefined;
  const [template] = templatesIn(code, file.path, offset);
  if (!template || !isInTag(file.text, offset)) return undefined;
  if (hash)
    return {
      ...wordAround(file.text, offset, /[\w-]/),
      items: factKeys(code, [hash, ...(keys.match(/[^'"[\]]+/g) ?? [])]),
    };
  const word = wordAround(file.text, offset, isQuoted ? /[\w:]/ : /\w/);
  const items = variablesOf(code, template, file, isQuoted ? file.text.slice(word.start, offset) : '');
  return { ...word, items };
}
