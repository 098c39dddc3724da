import type { Expression, HashLiteral, Heredoc, NumberLiteral } from '../ast.ts';
import type { Dialect, Parsed } from '../parsed.ts';
import { excerpt, type Problems } from '../problems.ts';

/** For the Puppet code inside a heredoc. */
export type Parse = (text: string, dialect: Dialect) => Parsed;

export function checkNumber(node: NumberLiteral, problems: Problems): void {
  const { form, raw, value } = node;
  if (form === 'float' || value < 2 ** 62 || BigInt(form === 'octal' ? `0o${raw}` : raw) < 2n ** 63n) return;
  problems.flag(node, 'invalid_number', `'${excerpt(raw)}' is too large for a 64-bit integer`, {
    help: 'if it is meant as text, put it in quotes',
  });
}

function identityOfAll(items: readonly Expression[]): string | undefined {
  const each = items.map(identityOf);
  return each.includes(undefined) ? undefined : `[${each.map((it) => `${it!.length}:${it}`).join('')}`;
}

/** Equal for two keys exactly if they are the same literal. */
function identityOf(key: Expression): string | undefined {
  switch (key.type) {
    case 'String':
    case 'Name':
      return `'${key.value}`;
    case 'Number':
      return `${key.form === 'float' ? 'f' : 'i'}${Number.isSafeInteger(key.value) ? key.value : key.raw}`;
    case 'Boolean':
      return String(key.value);
    case 'Regex':
      return `/${key.pattern}`;
    case 'Undef':
    case 'Default':
      return key.type;
    case 'TypeName':
      return `'${key.value.toLowerCase()}`;
    case 'Array':
      return identityOfAll(key.elements);
    // Puppet 8 looks only at what is in the brackets, so `Optional['a']` and `NotUndef['a']` are one key.
    case 'Access':
      return key.keys.length === 1 && key.keys[0]!.type === 'Array' ? undefined : identityOfAll(key.keys);
    default:
      return undefined;
  }
}

export function checkKeys({ entries }: HashLiteral, text: string, problems: Problems): void {
  if (entries.length < 2) return;
  const seen = new Map<string, Expression>();
  for (const { key } of entries) {
    const identity = identityOf(key);
    if (identity === undefined) continue;
    const first = seen.get(identity);
    if (!first) seen.set(identity, key);
    else {
      problems.flag(key, 'duplicate_key', `the key ${excerpt(text.slice(key.start, key.end))} is in this hash twice`, {
        help: 'remove one: Puppet 8 rejects this, and Puppet 7 keeps the last value',
        related: [{ start: first.start, end: first.end, message: 'first here' }],
      });
    }
  }
}

/** Ruby's JSON parser also takes comments and unknown escapes. */
export function isJson(text: string): boolean {
  const strict = text
    .replace(/\\[^u]/g, 'x')
    .replace(/("[^"]*")|\/\*[^]*?(?:\*\/|$)|\/\/.*/g, (_, string?: string) => string ?? ' ');
  try {
    JSON.parse(strict);
    return true;
  } catch {
    return false;
  }
}

function isBase64(text: string): boolean {
  const compact = text.replace(/[\s?]/g, '');
  try {
    return btoa(atob(compact)) === compact;
  } catch {
    return false;
  }
}

let embeddingDepth = 0;

/** The first fault of Puppet code inside a heredoc. Each level is parsed up to twice, so only a few are. */
function embeddedFault(text: string, syntax: 'pp' | 'epp', parse: Parse): string | undefined {
  if (embeddingDepth >= 3) return undefined;
  embeddingDepth++;
  try {
    const { errors } = parse(text, syntax === 'pp' ? 'manifest' : 'epp');
    return errors.find(({ code }) => code !== 'duplicate_definition')?.message;
  } finally {
    embeddingDepth--;
  }
}

/** Puppet checks the text of `@(TAG:syntax)` at once if nothing is interpolated. */
export function checkHeredoc(node: Heredoc, problems: Problems, parse: Parse): void {
  const [part, another] = node.parts;
  if (node.syntax === undefined || another || part?.type === 'Interpolation') return;
  const text = part?.value ?? '';
  const { syntax } = node;
  const reject = (fault: string): void =>
    problems.flag(node, 'invalid_heredoc_text', `the text of this heredoc ${fault}`);
  if (/(?:^|\+)json$/.test(syntax) && !isJson(text)) reject('is not valid JSON');
  else if (/(?:^|\+)base64$/.test(syntax) && !isBase64(text)) reject('is not valid Base64');
  else if (/\+e?pp$/.test(syntax)) reject(`cannot have the syntax '${excerpt(syntax)}'`);
  else if (syntax === 'pp' || syntax === 'epp') {
    const fault = embeddedFault(text, syntax, parse);
    if (fault) reject(`is not valid ${syntax === 'pp' ? 'Puppet code' : 'EPP'}: ${fault}`);
  }
}
