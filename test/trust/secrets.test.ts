// No secret reaches what pplint prints or stores.
import fs from 'node:fs';
import { hidesValue } from '@pplint/analysis';
import { applyEdits } from '@pplint/grammar';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const SECRET = 'Zq7-horse9';
const LEAK = /zq7|horse9/i;

const site = (code, data, more = {}) => ({
  'hiera.yaml': 'version: 5\n',
  'manifests/site.pp': 'node default { include db }\n',
  'modules/db/manifests/init.pp': `${code}\n`,
  ...(data && { 'data/common.yaml': `${data}\n` }),
  ...more,
});
const twice = (title) => `exec { ${title}: path => '/bin' }\nexec { ${title}: path => '/bin' }`;
const USER = { 'modules/db/manifests/user.pp': 'define db::user (Sensitive[String] $conn) {}\n' };

/** Each has a finding of that rule on or about a secret. */
const CASES = {
  'plain Hiera data for a Sensitive parameter': [
    'parameter_type',
    site('class db (Sensitive[String] $conn) {}', `db::conn: ${SECRET}`),
  ],
  'an alias of Sensitive': [
    'parameter_type',
    site('class db (Optional[Db::Hidden] $conn) {}', `db::conn: "${SECRET}"`, {
      'modules/db/types/hidden.pp': 'type Db::Hidden = Sensitive[String]\n',
    }),
  ],
  'an argument for a Sensitive parameter': [
    'parameter_type',
    site(`class db { db::user { 'a': conn => "${SECRET}" } }`, '', USER),
  ],
  'a variable for a Sensitive parameter': [
    'double_quoted_strings',
    site(`class db {\n  $a = "${SECRET}"\n  db::user { 'a': conn => $a }\n}`, '', USER),
  ],
  'the default of a Sensitive parameter': ['parameter_type', site(`class db (Sensitive $conn = '${SECRET}') {}`)],
  convert_to: [
    'parameter_type',
    site('class db (Integer $conn) {}', `lookup_options:\n  '^db::c': { convert_to: Sensitive }\ndb::conn: ${SECRET}`),
  ],
  'what Sensitive() is given': ['double_quoted_strings', site(`class db { notice(Sensitive("${SECRET}")) }`)],
  'an unwrapped value in a title': [
    'duplicate_declaration',
    site(`class db (String $a) {\n$b = Sensitive($a)\n${twice('"login ${b.unwrap}"')}\n}`, `db::a: ${SECRET}`),
  ],
  'data that becomes a password where it is used': [
    'parameter_type',
    site('class db (String $a, Integer $b) { $password = $a }', `db::a: ${SECRET}\ndb::b: ${SECRET}`),
  ],
  'a password in a title, by way of variables': [
    'duplicate_declaration',
    site(
      `class db ($password) {\n$flag = "-p\${password}"\n${twice('"mysql ${upcase($flag)}"')}\n}`,
      `db::password: ${SECRET}`,
    ),
  ],
  'a look-up inside a lambda': [
    'unresolved_reference',
    site(
      `class db { [1].each |$n| { notify { 'a': require => Exec["x \${lookup('db_token')}"] } } }`,
      `db_token: ${SECRET}`,
    ),
  ],
  'a title that a module which is not installed could have': [
    'documentation',
    site(
      `class db { include ntp notify { 'a': require => Exec["x \${lookup('db_token')}"] } }`,
      `db_token: ${SECRET}`,
      {
        Puppetfile: "mod 'puppetlabs-ntp', '1.0.0'\n",
      },
    ),
  ],
  'a long secret, which a message cuts short': [
    'parameter_type',
    site('class db (Integer $api_key) {}', `db::api_key: ${SECRET.repeat(12)}`),
  ],
  'quotes and backslashes in it': ['parameter_type', site('class db (Integer $token) {}', `db::token: Z'q\\${SECRET}`)],
  'a block of lines': [
    'parameter_type',
    site('class db (Integer $ssl_key) {}', `db::ssl_key: |\n  ${SECRET}\n  ${SECRET}2`),
  ],
  'a key deep in a hash': [
    'parameter_type',
    site('class db (Hash[String, Hash[String, Integer]] $users) {}', `db::users:\n  a: { dbPassword: ${SECRET} }`),
  ],
  'a list of secrets': ['parameter_type', site('class db (Array[Integer] $tokens) {}', `db::tokens:\n  - ${SECRET}`)],
  'an alias in Hiera': [
    'parameter_type',
    site('class db (Integer $port) {}', `db::port: "%{alias('root_password')}"\nroot_password: ${SECRET}`),
  ],
  'an anchor in YAML': ['parameter_type', site('class db (Integer $secret) {}', `a: &a ${SECRET}\ndb::secret: *a`)],
  'a near miss of an Enum': [
    'parameter_type',
    site(`class db (Enum['${'Zq7-horse8'.replace('Zq7', 'Zr7')}'] $password) {}`, `db::password: ${SECRET}`),
  ],
  'a repeated key': [
    'duplicate_hiera_key',
    site('class db ($password) {}', `db::password: ${SECRET}\ndb::password: ${SECRET}2`),
  ],
  'a key that nothing reads': [
    'unknown_hiera_parameter',
    site('class db ($password = 1) {}', `db::passwordd_token: ${SECRET}`),
  ],
  'what looks like interpolation': [
    'hiera_interpolation',
    site('class db ($password) {}', `db::password: "ab%{${SECRET}()}cd"`),
  ],
  'a condition': [
    'duplicate_declaration',
    site(`class db ($token) {\nif $facts['seen'] == $token { ${twice("'a'")} }\n}`, `db::token: ${SECRET}`),
  ],
  'a style finding on its line': [
    'arrow_alignment',
    site(`class db {\n  user { 'a':\n    password => '${SECRET}',\n    ensure => present,\n  }\n}`),
  ],
  'a setting inside a string': [
    'double_quoted_strings',
    site(`class db { file { '/a': content => "password=${SECRET}" } }`),
  ],
  'a comment': ['140chars', site(`# password: ${SECRET} ${'and so on '.repeat(14)}\nclass db {}`)],
  'a hash in double quotes, which reads as variables': [
    'variables_not_enclosed',
    site('class db { user { a: password => "$6$zq7salt$horse9abcdefghijklmnopqrstuv./AB" } }'),
  ],
  'an option of a command': ['double_quoted_strings', site(`class db { notice("/bin/a --db-password ${SECRET} -v") }`)],
  "MySQL's option": ['duplicate_declaration', site(`class db { ${twice(`'mysql -uroot -p${SECRET} a'`)} }`)],
  'a header': ['double_quoted_strings', site(`class db { notice("Authorization: Bearer ${SECRET}") }`)],
  'data with an odd extension': [
    'parameter_type',
    site('class db (Sensitive[String] $conn) {}', '', {
      'hiera.yaml': 'version: 5\nhierarchy: [{ name: a, path: a.conf }]\n',
      'data/a.conf': `db::conn: ${SECRET}\n`,
    }),
  ],
  'a URL': ['double_quoted_strings', site(`class db { notice("mysql://app:${SECRET}@db/a") }`)],
  'the default of a look-up': [
    'double_quoted_strings',
    site(`class db { notice(lookup('a::token', String, 'first', "${SECRET}")) }`),
  ],
  'a missing comma': ['syntax', site(`class db { user { 'a': password => '${SECRET}' ensure => present } }`)],
  'a missing arrow': ['syntax', site(`class db { user { 'a': password '${SECRET}' } }`)],
  'a quote inside it': ['syntax', site(`class db { $password = 'a'${SECRET}' }`)],
  'a quote that is not closed': ['syntax', site(`class db { $password = "${SECRET}\n}`)],
  'YAML that does not parse': ['syntax', site('class db {}', `db::password: ${SECRET}: ${SECRET}`)],
  'YAML that takes it for an alias': ['syntax', site('class db {}', `db::password: *${SECRET}`)],
  'JSON that does not parse': [
    'syntax',
    site('class db {}', '', {
      'hiera.yaml': 'version: 5\nhierarchy: [{ name: a, path: a.json, data_hash: json_data }]\n',
      'data/a.json': `{ "db::token": "${SECRET}" "b": 1 }`,
    }),
  ],
  'a template that does not parse': [
    'syntax',
    site('class db {}', '', { 'modules/db/templates/a.epp': `password = ${SECRET} <%= $a $b %>\n` }),
  ],
};

describe.concurrent.each(Object.entries(CASES))('%s', (_, [rule, files]) => {
  test('is in no finding, frame or cache', async ({ expect }) => {
    const { findings } = await checkSite(files);
    expect(findings.map((finding) => finding.rule)).toContain(rule);
    expect(JSON.stringify(findings)).not.toMatch(LEAK);
    const repo = folder(files);
    expect((await repo.pplint('check')).stdout).not.toMatch(LEAK);
    const home = `${repo.path}.home`;
    const stored = fs.readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(stored.map((entry) => fs.readFileSync(`${entry.parentPath}/${entry.name}`, 'latin1')).join()).not.toMatch(
      LEAK,
    );
  });
});

test('a frame that is masked from the cache follows a parameter that becomes Sensitive', async () => {
  const repo = folder({
    'manifests/site.pp': `class { 'db': conn => "${SECRET}" }\n`,
    'modules/db/manifests/init.pp': 'class db (String $conn) {}\n',
  });
  const frames = async () => (await repo.pplint('check', 'manifests/site.pp')).stdout;
  expect(await frames()).toMatch(LEAK);
  fs.writeFileSync(`${repo.path}/modules/db/manifests/init.pp`, 'class db (Sensitive[String] $conn) {}\n');
  for (const shown of [await frames(), await frames()]) expect(shown).toContain('conn => "**********"');
});

const messagesOf = async (files) => (await checkSite(files)).faults.map(({ message }) => message);

test.each([
  ['Sensitive[String] $conn', `conn: ${SECRET}`, /not a String/],
  ['Integer $password', 'password: ab', /'password'.*not a String/],
  ['String $password', 'password: 123', /not an Integer/],
  ['Integer $password', 'password: db', /'password'.*not a String/],
  ['Integer $key_file', 'key_file: abcdef', /the String 'abcdef'/],
  ['Integer $token_ttl', 'token_ttl: 1h', /the String '1h'/],
])('%s is told the type, and the value only if it is no secret', async (parameter, data, message) => {
  expect(await messagesOf(site(`class db (${parameter}) {}`, `db::${data}`))).toEqual([expect.stringMatching(message)]);
});

test('a password that is also a name does not hide the name', async () => {
  const code = `class db ($password = 'postgres') {\n${twice("'/opt/postgres/start'")}\n}`;
  expect(await messagesOf(site(code))).toContainEqual(expect.stringContaining("Exec['/opt/postgres/start']"));
});

test('a call in an example is no secret', async () => {
  const code = `# key_content => template('db/key')\nclass db {\n${twice("'template(a)'")}\n}`;
  expect(await messagesOf(site(code))).toContainEqual(expect.stringContaining("Exec['template(a)']"));
});

test('many secrets that begin alike', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `a${index}`);
  const data = names.map(
    (name, index) => `${name}_token: ${SECRET}${'1'.repeat(index * 2)}\ndb::${name}: "%{alias('${name}_token')}"`,
  );
  const messages = await messagesOf(site(`class db (${names.map((name) => `Integer $${name}`)}) {}`, data.join('\n')));
  expect(messages).toEqual(names.map(() => expect.stringContaining('not a String')));
});

test('names', () => {
  const hidden =
    'password db::root_password dbPassword PASSWD key ssh_key api_keys apikey token secret_key_base password_hash db_pass bind_pw psk secrets tls.key key_content vault::secret_id';
  const open =
    'keys key_file keyboard keyring token_ttl password_file manage_password public_key proxy_pass passenger bypass monkey keystone::port token::user password_max_age key_id server_tokens';
  expect(hidden.split(' ').filter((name) => !hidesValue(name))).toEqual([]);
  expect(open.split(' ').filter((name) => hidesValue(name))).toEqual([]);
});

test('any text is hidden, and a fix beside it makes the same change without holding it', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'abZ09 -_#:%{}[]()*,.;=>é'), maxLength: 12 });
  const property = fc.asyncProperty(texts, texts, async (before, after) => {
    const secret = `${before}Zq7${after}`;
    const code = (first, second) => `user { 'a':\n  ${first},\n  ${second},\n}\n`;
    const [ensure, password] = ['ensure   => present', `password => '${secret}'`];
    const text = code(password, ensure);
    const { findings } = await checkSite({ 'manifests/site.pp': text });
    expect(JSON.stringify(findings)).not.toMatch(LEAK);
    const { fix } = findings.find(({ rule }) => rule === 'ensure_first_param');
    expect(applyEdits(text, fix.edits)).toBe(code(ensure, password));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

describe.concurrent('every output', () => {
  const code = `class db (Sensitive[String] $conn, $password = "${SECRET}a") {
  notify { "log in with \${password}":
    before  => Notify['last'],
    message => { 'token' => 'zq7' },
  }
notify { 'last': }
  if $facts['seen'] == $password { include db::more }
}`;
  const files = site(code, `db::conn: ${SECRET}b`, { 'modules/db/manifests/more.pp': 'class db::more {}\n' });
  const compiling = {
    ...files,
    'data/common.yaml': `lookup_options: { db::conn: { convert_to: Sensitive } }\ndb::conn: ${SECRET}b\n`,
  };
  const formats = ['full', 'concise', 'json', 'sarif', 'github', 'junit', 'checkstyle', 'codeclimate'];
  test.for([
    ...formats.map((format) => [`check --format ${format}`, 'conn']),
    ['check --json --with-context', 'conn'],
    ['check --format puppet-lint --with-context', 'conn'],
    ['check --diff', "'***********'"],
    ['format --diff', "'token' => '***'"],
    ['catalog db', 'log in with [redacted]'],
    ['catalog db --format json', 'log in with [redacted]'],
    ['graph db --resources', 'log in with [redacted]'],
    ['graph db --format json', '[redacted]'],
    ['affected modules/db/manifests/more.pp --format json', '[redacted]'],
  ])('%s', async ([command, shown], { expect }) => {
    const { stdout, stderr } = await folder(command.startsWith('check') ? files : compiling).pplint(command);
    expect(stdout).toContain(shown);
    expect(stdout + stderr).not.toMatch(LEAK);
  });

  test('--fix writes the secret back as it was', async ({ expect }) => {
    const repo = folder(files);
    await repo.pplint('check --fix');
    expect(repo.read('modules/db/manifests/init.pp')).toContain(`$password = '${SECRET}a'`);
  });

  test('the output of an ENC', async ({ expect }) => {
    const enc = `classes:\n  db: { conn: ${SECRET}, port: ${SECRET}2 }\nparameters: { token: ${SECRET}2 }\n`;
    const repo = folder(
      site('class db (Sensitive $conn, Integer $port) {}', '', {
        'enc/a.example.com.yaml': enc,
        'manifests/site.pp': '',
      }),
    );
    const { stdout } = await repo.pplint('check --enc enc');
    expect(stdout).toContain('2 errors');
    expect(stdout).not.toMatch(LEAK);
  });

  test.for(['check', 'doctor', 'doctor --format json'])('the blind spots of %s', async (command, { expect }) => {
    const code = `class db ($password = 'zq7horse9') {
  include "db::\${facts['a']}::\${password}", $password
  if '${'a'.repeat(50)}!' =~ "^(a+)+\${password}" { notice(1) }
}`;
    const { stdout, stderr } = await folder(
      site(code, '{}', { 'environment.conf': 'modulepath = modules:$basemodulepath' }),
    ).pplint(command);
    expect(stdout + stderr).toContain('the regex /^(a+)+[redacted]/');
    expect(stdout + stderr).not.toMatch(LEAK);
  });

  test.for([
    ['a file', 'create: () => ({ String({ value }) { throw new Error(`no ${value}`) } })'],
    ['a catalog', `checkCatalog() { throw new Error('no ${SECRET}') }`],
  ])('what a custom rule throws on %s', async ([, hook], { expect }) => {
    const { stderr } = await folder(
      site(`class db ($password = '${SECRET}') {}`, '', {
        'pplint.yaml': 'custom_rules: [rule.mjs]\n',
        'rule.mjs': `export default { name: 'odd', summary: 'Odd.', why: 'Odd.', severity: 'error', ${hook} };`,
      }),
    ).pplint();
    expect(stderr).toContain('failed: no [redacted]');
  });

  test('format, on code that does not parse', async ({ expect }) => {
    const { stderr } = await folder({ 'a.pp': `user { 'a': password => a ${SECRET} }\n` }).pplint('format a.pp');
    expect(stderr).toContain('not formatted');
    expect(stderr).not.toMatch(LEAK);
  });
});

test('a secret of the code is not sought in the files, which would store it in the cache', async () => {
  const repo = folder({
    'manifests/site.pp': 'node default { include ntp, db }\n',
    'modules/db/manifests/init.pp': `class db ($password = '${SECRET}') {
      notify { 'ready': require => Exec["login \${password}"] }
    }\n`,
  });
  expect((await repo.pplint('check')).stdout).not.toMatch(LEAK);
  const stored = fs
    .readdirSync(`${repo.path}.home`, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile());
  expect(stored.length).toBeGreaterThan(0);
  expect(stored.map((it) => fs.readFileSync(`${it.parentPath}/${it.name}`, 'latin1')).join()).not.toMatch(LEAK);
});
