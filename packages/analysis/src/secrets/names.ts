import { textsAround } from '@pplint/project';

// What a name or a text says of being a secret. To hide one needs only a hint, and to accuse one needs more.

const SECRET_WORD =
  /^(?:\w*(?:pass(?:word|wd|phrase)|secret|token)s?|pass|pwd?|psk|cred(?:ential)?s|credential|(?:bind|root|db)p(?:w|ass))$/;
const KEY_WORD = /^(?:api|secret|priv(?:ate)?|access|auth|ssh|ssl|tls|encryption|licen[cs]e|master|signing)?keys?$/;
/** `keys` alone is as a rule the names in a hash. */
const KINDS_OF_KEY = /^(?:api|secret|priv(?:ate)?|access|auth|encryption|licen[cs]e|master|signing)$/;
const OPEN_KEY = /^(?:pub(?:lic)?|sort|primary|foreign|hiera|lookup|cache|registry|config|fact|partition|routing)$/;
/** After `key`, any other word makes it something that is said of a key. */
const KEY_ITSELF = /^(?:content|data|value|string|text|base|pem|hex|material)$/;
/** As a last word, these make it something that is said of a secret. */
const ABOUT = new Set(
  `file files filename path paths dir directory folder location source template url uri endpoint server host port
  name id user username login owner group mode ensure type provider backend driver format algorithm method scheme policy
  command cmd script helper package service class field attribute attr header prompt comment description
  length len size bits count min max limit ttl age days lifetime timeout interval expiry expiration version
  auth authentication enable enabled required`.split(/\s+/),
);
/** As a word before it, these make it a switch, or the name of something else. */
const SWITCH = /^(?:manage|enabled?|use|allow|require|purge|show|is|has|no)$/;
const HANDS_ON = /^(?:proxy|fastcgi|uwsgi|first|second)$/;

/** Every name of a secret holds one of these, which is quick to see. */
export const HINT = /pass|secret|token|key|pw|psk|cred/i;

/** The lower-case words in the last part of a qualified name or a path. */
function wordsOf(name: string): string[] {
  const last = name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('/')) + 1);
  return (
    last
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

function isSecretAt(words: readonly string[], index: number): boolean {
  const [before = '', word = '', after] = [words[index - 1], words[index], words[index + 1]];
  if (word === 'pass') return after === undefined ? !HANDS_ON.test(before) : before !== '' && !HANDS_ON.test(before);
  // A web server's `server_tokens` say what it tells of itself.
  if (SECRET_WORD.test(word)) return word !== 'tokens' || before !== 'server';
  if (!KEY_WORD.test(word) || OPEN_KEY.test(before)) return false;
  const isOfKind = !word.startsWith('key') || KINDS_OF_KEY.test(before);
  return isOfKind || (word === 'key' && (after === undefined || KEY_ITSELF.test(after)));
}

/** Whether what is given to this name is to be hidden. `isInSecret`: it names a part of something that is. */
export function hidesValue(name: string, isInSecret = false): boolean {
  if (isInSecret) return judge(name, true);
  let verdict = verdicts.get(name);
  if (verdict === undefined) {
    if (verdicts.size === MAX_VERDICTS) verdicts.clear();
    verdicts.set(name, (verdict = HINT.test(name) && judge(name, false)));
  }
  return verdict;
}

/** Each catalog asks about the same few thousand names. */
const verdicts = new Map<string, boolean>();
const MAX_VERDICTS = 50_000;

function judge(name: string, isInSecret: boolean): boolean {
  const words = wordsOf(name);
  if (SWITCH.test(words[0] ?? '')) return false;
  // Vault's `secret_id` is the password of a role.
  if (/secret_?id$/i.test(name)) return true;
  if (ABOUT.has(words.at(-1)!)) return false;
  return isInSecret || words.some((_, index) => isSecretAt(words, index));
}

const SURE_NAME =
  /(^|_)(pass(word|wd|phrase)?|secret|token|(api|secret|private|secret_access|auth|encryption|license)_?key|bind_?pw|root_?pw)$/;

/** Whether the name is plainly that of a secret, and not only likely, as `key` is. */
export function isSecretName(name: string): boolean {
  if (!hidesValue(name)) return false;
  const words = wordsOf(name);
  return SURE_NAME.test(words.join('_')) && !words.some((word) => SWITCH.test(word));
}

const NO_SECRET = [
  /^(|true|false|yes|no|on|off|none|null|undef|unset|default|absent|present|required|optional|prompt|(en|dis)abled?|n\/a)$/i,
  // Where a secret is kept.
  /^([~.]*|[a-z]:)([\\/][\w.@${}%-]+){2,}[\\/]?$|^\w+:\/\/[^?@]*$|\.(pem|key|crt|gpg|asc|txt|conf|ya?ml|json|erb|epp)$/i,
  // Ciphertext and a locked account.
  /^ENC\[|^[*!x]+$/,
];

/** Whether a text under a secret's name is to be hidden. */
export function mayBeSecret(text: string): boolean {
  const trimmed = text.trim();
  const around = textsAround(trimmed);
  const isLookedUp = around.length === 2 && around.join('') === '';
  return !isLookedUp && !NO_SECRET.some((pattern) => pattern.test(trimmed));
}

const UNLIKELY = [
  /^.{0,2}$/s,
  /^(\/|~\/|\.\.?\/|[a-z]:[\\/]|\w+:\/\/)/i,
  // Placeholders and interpolation.
  /^<.*>$|ENC\[|%\{|\$\{|\{\{|<%|^[*!x]+$|^\*\w+\*$/is,
  /dummy|placeholder|^fake|^(ignored|unused|redacted|todo|tbd)$|^(not|no)[ _-]?(used|set|real|an?\b|secret)|overrid/i,
  /^(change|replace)[ _-]?(me|it|this)\W*$|^undefined$|^0+$|\bnot[ _-](supplied|set|use|used|needed)\b|\bfake\b/i,
  // An option of a command, and a call that makes the secret.
  /^--?[a-z][a-z-]*$|^[a-z_][\w.]*\(.*\)$/,
  // A salted hash is what should be there instead of a password.
  /^!?\$\w{1,8}\$|^\{\w+\}/,
];

/** Whether a text under a secret's name is plainly the secret itself. */
export function isSecretValue(text: string): boolean {
  return mayBeSecret(text) && !UNLIKELY.some((pattern) => pattern.test(text));
}
