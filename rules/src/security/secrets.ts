const SECRET_NAME =
  /(^|[_.:/-])(pass(word|wd|phrase)?|secret|token|(api|secret|private|secret_access|auth|encryption|license)[_-]?key|bind_?pw|root_?pw)$/i;
/** These prefixes make it a switch, or the name of something else. */
const NOT_A_SECRET =
  /(^|[_.:/-])(manage|enabled?|use|allow|require|purge|show|is|has|no|proxy|fastcgi|uwsgi|first|second)[_-](\w+_)?(pass|password|secret|token)$/i;

const NOT_A_VALUE = [
  /^.{0,2}$/s,
  /^(true|false|yes|no|off|none|null|undef|unset|default|absent|present|required|optional|prompt|(en|dis)abled?|n\/a)$/i,
  /^(\/|~\/|\.\.?\/|[a-z]:[\\/]|\w+:\/\/)/i,
  /\.(pem|key|crt|txt|conf|ya?ml|json|erb|epp)$/,
  // Placeholders, ciphertext, interpolation and locked accounts.
  /^<.*>$|ENC\[|%\{|\$\{|\{\{|<%|^[*!x]+$|^\*\w+\*$/is,
  /dummy|placeholder|^fake|^(ignored|unused|redacted|todo|tbd)$|^(not|no)[ _-]?(used|set|real|an?\b|secret)|overrid/i,
  // A salted hash is what should be there instead of a password.
  /^!?\$\w{1,8}\$|^\{\w+\}/,
];

const KNOWN_FORMS: readonly (readonly [string, RegExp])[] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[^]{0,200}?[A-Za-z0-9+/]{40}/],
  [
    'an access token',
    /\b(gh[pousr]_[A-Za-z0-9]{36}|glpat-[\w-]{20}|xox[abprs]-[\w-]{20}|hvs\.[\w-]{24}|AKIA[A-Z0-9]{16}\b)/,
  ],
  ['a URL with a password', /\w:\/\/[\w.-]+:(?!(?:pass(?:word)?|x+)@)[^\s@/$%<{*]{3,}@[\w$]/],
];

export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2');
  return SECRET_NAME.test(words) && !NOT_A_SECRET.test(words);
}

/** Whether a text under a secret's name is the secret itself. */
export function isSecretValue(text: string): boolean {
  return !NOT_A_VALUE.some((pattern) => pattern.test(text));
}

/** What kind of secret the text holds, whatever it is called. */
export function secretFormOf(text: string): string | undefined {
  return text.length < 12 ? undefined : KNOWN_FORMS.find(([, pattern]) => pattern.test(text))?.[0];
}
