// Functions that make a text safe for a shell, XML or a URL.
import { types } from '@pplint/analysis';
import { shellEscape, shellSplit } from '../values/shell.ts';
import { flatten, List, sure, type Value } from '../values/value.ts';
import { asItems, asText, onTexts, printed } from './arguments.ts';
import { legacy, type Model, type Models, pure } from './call.ts';

const STRING = types.string();
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

function shellQuoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (!/[!"`$\\]/.test(word)) return `"${word}"`;
  if (!word.includes("'")) return `'${word}'`;
  // Here Puppet takes the text apart into bytes.
  return `"${sure(/^\p{ASCII}*$/u.exec(word)?.[0]).replace(/[!"`$\\]/g, '\\$&')}"`;
}

function xmlEncode(text: Value, kind: Value): string {
  const encoded = asText(text).replace(kind === 'attr' ? /[&<>"']/g : /[&<>]/g, (sign) => ENTITIES[sign]!);
  return kind === 'attr' ? `"${encoded}"` : encoded;
}

const escaping = (escape: (text: string) => string): Model => pure((value) => escape(printed(value)), STRING);

export const escapingFunctions = (): Models => ({
  shellquote: legacy((...words) => flatten(words).map(asText).map(shellQuoted).join(' '), STRING),
  shell_escape: escaping(shellEscape),
  shell_join: pure((words) => asItems(words).map(printed).map(shellEscape).join(' '), STRING),
  shell_split: pure((text) => new List(sure(shellSplit(printed(text)))), types.arrayOf(STRING)),
  batch_escape: escaping((text) => `"${text.replace(/[$\\]/g, '\\$&').replaceAll('"', '""')}"`),
  powershell_escape: escaping((text) => text.replace(/[ '`|\n$]/g, '`$&').replaceAll('"', '\\`"')),
  xml_encode: pure(xmlEncode, STRING),
  uriescape: legacy((value) =>
    onTexts(value, (text) => text.replace(/[^\w\-.!~*'();/?:@&=+$,[\]\p{Cs}]+/gu, encodeURIComponent)),
  ),
});
