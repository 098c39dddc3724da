// Secrets that show what they are, whatever they are called.
import type { Range } from '@pplint/grammar';

/** The group of each is the part to hide. */
const FORMS: readonly (readonly [string, RegExp])[] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----([^]{0,200}?[A-Za-z0-9+/]{40}[\w+/=\s\\]*)/dg],
  [
    'an access token',
    /\b(gh[pousr]_[A-Za-z0-9]{36,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|hvs\.[\w-]{24,}|AKIA[A-Z0-9]{16}\b)/dg,
  ],
  ['a URL with a password', /:\/\/[\w.-]*:(?!(?:pass(?:word)?|x+)@)([^\s@/$%<{*]{3,})@[\w$%<]/dg],
];

/** Enough to hide a text, but not to accuse it. */
const LIKELY_FORMS: readonly RegExp[] = [
  // A password's hash. In double quotes it reads as variables, whose names a message would tell.
  /(\$(?:\d[a-z]?|g?y|apr1)\\?\$[\w./=$\\]{0,60}[A-Za-z\d./]{22}[\w./]*)/dg,
  /\b(?:Bearer|Authorization: *(?:Basic|Token)) +(?=[\w.~+/=-]{0,40}[A-Z\d])([\w.~+/=-]{8,})/dg,
  / --(?:[a-z]+-){0,3}(?:pass(?:word|wd|phrase)|token|secret|api-key) +\\?['"]?(?![-$%<])([^\s'"\\]{4,})/dg,
  /\b(?:mysql|mariadb)[a-z-]{0,12} [^\n|;&]{0,200}?(?<= )-p\\?['"]?(?![$%<])([^\s'"\\]{4,})/dg,
];

/** What kind of secret the text holds. */
export function secretFormOf(text: string): string | undefined {
  return text.length < 12 ? undefined : FORMS.find(([, pattern]) => text.search(pattern) !== -1)?.[0];
}

const ALL_FORMS = [...FORMS.map(([, pattern]) => pattern), ...LIKELY_FORMS];

export function formsIn(text: string): Range[] {
  const found: Range[] = [];
  // `matchAll` would copy each pattern for each file.
  for (const pattern of ALL_FORMS)
    for (let match; (match = pattern.exec(text));)
      found.push({ start: match.indices![1]![0], end: match.indices![1]![1] });
  return found;
}
