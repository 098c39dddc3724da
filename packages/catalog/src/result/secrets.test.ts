import { expect, test } from 'vitest';
import { catalogOf } from '../test-support/site.ts';

/** What is shown of the expression's value, where `$pw` is a secret and `$open` is none. */
function shown(code, prelude = '') {
  const catalog = catalogOf(`${prelude}
    $db_password = 'hunter2/o"clock!'
    $pw = $db_password
    $open = 'mysql.example.com'
    notify { 'a': message => ${code} }`);
  const { text, value } = catalog.resources.at(-1).attributes.get('message');
  expect(value).toBeDefined();
  return catalog.redactor().hide(text);
}

test.each([
  `upcase($pw)`,
  `$pw[1, 8]`,
  `sha256($pw)`,
  `String(Binary($pw, '%s'))`,
  `if $pw =~ /^(.{6})/ { $1 }`,
  `range(1, 50).reduce($pw) |$text, $_| { md5("a\${text}") }`,
  `base64('encode', "user:\${pw}", 'strict')`,
  `uriescape($pw)`,
  `reverse(md5(upcase($pw)))`,
  `base64('encode', to_json({ 'password' => join(['only', 'here'], '-') }), 'strict')`,
  `inline_template('<%= @pw.reverse %>')`,
  `regsubst($pw, '/', '%2F')`,
  `regsubst(regsubst($pw, 'u', 'v'), 'o', '0', 'G')`,
  `split($pw, '/')[0]`,
  `regsubst(Sensitive(join(['top', 'secret'], '+')).unwrap, 'e', '3', 'G')`,
])('%s is hidden', (code) => {
  expect(shown(code)).toBe(`'[redacted]'`);
});

test('what a function in Puppet makes of a secret is hidden', () => {
  const prelude = `function escape($text) { $escaped = regsubst($text, '/', '%2F'); "<\${escaped}>" }`;
  expect(shown(`escape($pw)`, prelude)).toBe(`'<[redacted]>'`);
});

test.each([
  [`regsubst($open, 'my', 'no')`, `'nosql.example.com'`],
  [`regsubst("\${pw}@\${open}", '.*@', '')`, `'mysql.example.com'`],
  [`base64('encode', $open, 'strict')`, `'bXlzcWwuZXhhbXBsZS5jb20='`],
  [`to_json([$pw, $open])`, `'["[redacted]","mysql.example.com"]'`],
  [`sprintf('%s@%s', $pw, $open)`, `'[redacted]@mysql.example.com'`],
])('%s shows what is no secret', (code, text) => {
  expect(shown(code)).toBe(text);
});
