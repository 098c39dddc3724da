import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { securityRules } from './index.ts';

const hiera = (text) => ({
  'hiera.yaml': 'version: 5\nhierarchy: [{ name: c, path: common.yaml }]',
  'data/common.yaml': text,
});
const KEY = `-----BEGIN RSA PRIVATE KEY-----\n${'A'.repeat(64)}\n`;
const inModule = (text) => ({ 'metadata.json': '{ "name": "x-a" }', 'manifests/init.pp': text });
const exec = (parameters, body) => inModule(`define a (${parameters}) { exec { 'x': ${body} } }`);
const given = (value, command, name = 'b') =>
  `define a ($${name}) { exec { 'x': command => "${command}" } }
a { 'c': ${name} => ${value} }`;
const fromData = (value) => ({
  ...hiera(`a::directory: ${value}`),
  'manifests/site.pp': 'node default { include a }',
  'site/a/manifests/init.pp':
    'class a (String $directory, $version = "1.4") { exec { "tar -xf a-${version} -C ${directory}": } }',
});

const CASES = {
  literal_secret: {
    found: [
      `$db_password = 's3cr3t!'`,
      `class a ($api_key = Sensitive('s3cr3t!')) {}`,
      `$a = { 'authToken' => 's3cr3t!' }`,
      `file { '/k': content => @(K) }\n${KEY}K\n`,
      `$url = "mysql://app:s3cr3t!@\${host}/db"`,
      hiera('db::password: s3cr3t!'),
      hiera('users:\r\n  - { name: a, password: "s3cr3t!" }\r\n'),
    ],
    quiet: [
      `$password = lookup('a')`,
      `$password = "\${a}-b"`,
      `$password_file = 'secrets.txt'`,
      `$private_key = '/etc/ssl/a.key'`,
      `$manage_password = 'always'`,
      `$proxy_pass = 'backend'`,
      `$url = 'redis://:dummypassword@db'`,
      `$a = { 'password' => 'changeme', 'token' => 'token-not-supplied', 'license_key' => '0000', 'auth_key' => 'k8s_staging' }`,
      `$secret_key = 'os.urandom(24)'\n$passphrase = '-nocrypt'`,
      `user { 'a': password => '$6$salt$hash' }`,
      `user { 'a': password => '!!' }`,
      `$url = "mysql://app:\${password}@db/a"`,
      hiera('a::password: ENC[PKCS7,MIIB]'),
      hiera(`a::password: "%{lookup('vault_a')}"`),
      hiera('a::token: true'),
      { 'site/a/manifests/init.pp': 'class a {}', 'site/a/examples/init.pp': `$password = 's3cr3t!'` },
    ],
  },
  secret_not_sensitive: {
    found: ['class a ($password) {}', 'define a (Optional[String[1]] $api_token = undef) {}'],
    quiet: [
      'class a (Variant[String, Sensitive[String]] $password) {}',
      'class a (Boolean $password, Absent::Type $token) {}',
      `class a ($private_key = '/etc/a.key') {}`,
      `define a ($pass = '2') {}`,
    ],
  },
  world_writable: {
    found: [
      `File { mode => '777' }`,
      `file { '/a': mode => 'u=rw,o+w' }`,
      `class a ($log_mode = '0646') {}`,
      hiera(`a::mode: '0777'`),
    ],
    quiet: [
      `file { '/t': mode => '1777' }`,
      `file { '/a': ensure => link, mode => '0777' }`,
      `file { '/a': mode => 'ug+w,o-w' }`,
      `$mode = 'active'`,
    ],
  },
  unescaped_exec_parameter: {
    found: [
      exec('$b', 'command => "rm ${b}"'),
      exec('', 'command => "true", unless => ["id ${title}"]'),
      inModule('define a ($b) { $c = "rm ${b}"\n exec { $c: } }'),
      fromData('/opt/our tool'),
      given(`'a;b'`, 'rm ${b}'),
      given(`"O'Neil"`, "chfn -f '${b}'"),
      given(`'s3cr3t $x'`, 'login \\"${password}\\"', 'password'),
      given(`absent::secret()`, "login '${password}'", 'password'),
      `define a { exec { "mkdir \${title}": } }\na { ['/b', '/c d']: }`,
    ],
    quiet: [
      fromData('/opt/tool'),
      given(`'Jane Doe'`, "chfn -f '${b}'"),
      given(`'Jane Doe'`, 'chfn -f \\"${b}\\"'),
      given("'ON \\`db\\`'", 'mysql -e \\"${b}\\"'),
      given(`'test -f /a'`, 'sudo ${unless}', 'unless'),
      given(`absent::secret()`, 'login ${token}', 'token'),
      given(`'-r -f'`, 'rm ${b} /a'),
      given(`'"Jane Doe"'`, 'chfn -f ${b}'),
      given(`'rm /a; rm /b'`, '${b}'),
      given(`$facts['b']`, 'rm ${b}'),
      `define a ($b) { exec { "rm \${b}": } }`,
      exec('$b', 'command => "rm ${shell_escape($b)}"'),
      exec(`Integer $b, Enum['c'] $c`, 'command => "kill ${b} ${c}"'),
      exec('$b', `command => ['rm', "/\${b}"]`),
      exec('$b, $extra_args', 'command => $b, unless => "a ${extra_args}"'),
    ],
  },
  gpg_check_disabled: {
    found: [
      `apt::source { 'a': allow_unsigned => true }`,
      `package { 'a': install_options => ['--nogpgcheck'] }`,
      hiera('repos: { a: { gpgcheck: no } }'),
    ],
    quiet: [
      `yumrepo { 'a': repo_gpgcheck => 0, gpgcheck => $b }`,
      `yumrepo { 'a': repo_gpgcheck => 1, gpgcheck => 0 }`,
      `if $trust { $option = '[trusted=yes]' }`,
    ],
  },
  insecure_download: {
    found: [
      `$base = 'http://example.com'\nfile { '/a': source => "\${base}/a", checksum => 'sha256' }`,
      `exec { 'curl -s http://example.com/a | sh': }`,
    ],
    quiet: [
      `archive { '/a': source => 'http://example.com/a', checksum => 'abc' }`,
      `file { '/a': source => 'http://localhost/a' }`,
      `yumrepo { 'a': baseurl => 'http://example.com' }`,
      `exec { 'curl http://example.com/health': }`,
    ],
  },
};

for (const rule of securityRules) {
  const tester = new RuleTester(rule);
  test.each(CASES[rule.name].found)(`${rule.name} finds %j`, (example) => {
    const findings = tester.check(example);
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain('s3cr3t');
  });
  test.each(CASES[rule.name].quiet)(`${rule.name} passes %j`, (example) => tester.valid(example));
}
