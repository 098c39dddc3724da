// What the regex of a node definition says of the domains of its nodes.

const MAX_DOMAINS = 64;

/** A host name: words, digits and classes, none of which can be a dot. */
const HOST = String.raw`(?:[\w|()?*+-]|\?:|\\[dw-]|\[(?:[\w-]|\\[dw-])+\]|\{[\d,]+\})+`;
/** People often leave the dots unescaped. */
const NAME = new RegExp(String.raw`^(?:\^|\\A)(${HOST})\\?\.(?![*+?{])(.+?)(?:\$|\\[zZ])$`);
const PIECE = /\\?[.-]|\w|\[\w+\]|\((?:\?:)?(?:[\w|]|\\?[.-])+\)/gy;

function spellingsOf(piece: string): string[] {
  const plain = piece.replaceAll('\\', '');
  if (plain.startsWith('[')) return plain.slice(1, -1).split('');
  return plain.startsWith('(') ? plain.replace(/^\((?:\?:)?|\)$/g, '').split('|') : [plain];
}

function isOneAlternative(host: string): boolean {
  let depth = 0;
  for (const character of host) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (character === '|' && depth === 0) return false;
  }
  return depth === 0;
}

function domainsOfOne(pattern: string): string[] | undefined {
  const [, host, domain] = NAME.exec(pattern) ?? [];
  const pieces = domain?.match(PIECE) ?? [];
  if (!host || !isOneAlternative(host) || pieces.join('') !== domain) return undefined;
  let domains = [''];
  for (const piece of pieces) {
    domains = domains.flatMap((start) => spellingsOf(piece).map((end) => start + end));
    if (domains.length > MAX_DOMAINS) return undefined;
  }
  return domains;
}

/** Every domain that a name which fits one of the patterns can have. Undefined unless they are few. */
export function domainsOf(patterns: readonly string[]): string[] | undefined {
  const each = patterns.map(domainsOfOne);
  return each.includes(undefined) ? undefined : [...new Set(each.flat() as string[])];
}
