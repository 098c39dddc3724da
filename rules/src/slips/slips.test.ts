import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { inModule, testRules } from '../shared/test-support/cases.ts';
import wrongTemplateLanguage from './wrong-template-language.ts';

const secret = (body, type = 'Sensitive[String]') => `class app (${type} $password) { ${body} }`;
const withTemplate = (name, text, code) => inModule(code, { [`modules/app/templates/${name}`]: text });
const erb = (text, type) => withTemplate('a.erb', text, secret(`$a = template('app/a.erb')`, type));
const fragment = (target) => `concat::fragment { 'a': target => ${target}, content => 'a' }`;
const deferred = (body) => `$token = Deferred('upcase', ['a'])\n${body}`;

testRules({
  interpolated_sensitive: {
    silent: [
      secret('$a = "p=${password.unwrap}"'),
      secret('notice("got ${password}")'),
      secret('notify { "got ${password}": }'),
      secret('$a = "p=${password}"', 'Variant[String, Sensitive[String]]'),
      `define a ($password) { notice("got \${password}") }\na { 'a': password => Sensitive('a') }`,
      `define a ($p) { if $p =~ String { $a = "p=\${p}" } }\na { 'a': p => Sensitive('a') }`,
      erb('<%= @password.unwrap %>'),
      erb('<%% <%# @password %>'),
      erb('<% @password = @password.unwrap %><%= @password %>'),
      erb('<%= @password %>', 'String'),
      withTemplate('a.epp', '<%- | Sensitive $a | -%><%= $a %>', secret(`$a = epp('app/a.epp', { a => $password })`)),
    ],
    unfixed: [
      secret('$a = "p=${password}"'),
      secret('$a = "p=${password}"', 'Optional[Sensitive[String]]'),
      secret('$a = @("END")\n  p=${password}\n  | END\n'),
      `define a ($password) { $a = "p=\${password}" }\na { 'a': password => Sensitive('a') }`,
      erb('p=<%= @password %>'),
    ],
  },
  interpolated_deferred: {
    silent: [
      deferred(`file { '/a': content => $token }`),
      deferred('notice("${token}")'),
      deferred('$a = "${token.call}"'),
      'class a (Variant[String, Deferred] $token) { $a = "${token}" }',
    ],
    unfixed: [
      deferred('$a = "t=${token}"'),
      `$a = "t=\${Deferred.new('upcase', ['a'])}"`,
      'class a (Deferred $token) { $a = "t=${token}" }',
    ],
  },
  url_as_content: {
    silent: [
      `file { '/a': source => 'puppet:///modules/a/a' }`,
      `file { '/a': content => 'https://example.com' }`,
      `file { '/a': content => "puppet:///modules/a/a is the source\\n" }`,
      `class a ($content = 'puppet:///modules/a/a') { file { '/a': content => $content } }`,
    ],
    unfixed: [`absent::file { '/a': content => 'puppet:///modules/a/a' }`],
    fixed: [
      [`file { '/a': content => "puppet:///modules/a/\${b}" }`, `file { '/a': source => "puppet:///modules/a/\${b}" }`],
      [`$a = 'puppet:///a'\nFile { content => $a }`, `$a = 'puppet:///a'\nFile { source => $a }`],
    ],
  },
  wrong_template_language: {
    silent: [
      withTemplate('a.epp', '<%= $a %>', `$a = epp('app/a')`),
      withTemplate('a.epp', 'No tags, and $5', `$a = template('app/a.epp')`),
      withTemplate('a.erb', '$host <%= @a %> <%= $1 %> <% $total = 1 %><%= $total %>', `$a = template('app/a.erb')`),
      withTemplate('a.erb', '', `$a = find_template('app/a.erb')`),
      withTemplate('a.erb', '', `if false { $a = epp('app/a.erb') }`),
      inModule(`$a = epp('app/a')`, { 'modules/app/templates/a': '', 'modules/app/templates/a.epp': '' }),
    ],
  },
  misspelled_fact: {
    silent: [
      `notice($facts['os']['release']['major'], $facts['networking']['interfaces']['eth0']['ip'])`,
      `notice($facts['role'], $facts['custom']['anything'], $facts['os'][$key], $facts['kernel'][0])`,
      `notice($facts['ec2_metadata']['anything'], $facts['ipaddress_eth0'], $facts['hostnames'])`,
      `class a (Hash $os) { notice($os['anything']) }`,
      `if $facts['os']['lsb'] != undef { notice($facts['os']['lsb']['distcodename']) }`,
      inModule(`notice($facts['kernal'])`, { 'modules/app/lib/facter/kernal.rb': `Facter.add(:kernal) { }` }),
    ],
    unfixed: [
      `notice($facts['os']['familly'])`,
      `notice($::os['release']['mayor'])`,
      `notice($facts['os']['major'])`,
      `notice($facts['os.family'])`,
      `notice($facts['netwroking']['ip'])`,
      `notice($facts['networking']['interfaces']['eth0']['ipaddress'])`,
    ],
  },
  fragment_without_target: {
    silent: [
      `concat { 'motd': path => '/etc/motd' }\n${fragment(`'motd'`)}`,
      `concat { 'motd': path => '/etc/motd' }\n${fragment(`'/etc/motd'`)}`,
      `concat_file { '/etc/motd': }\n${fragment(`'/etc/motd'`)}`,
      `concat { $facts['motd']: }\n${fragment(`'/etc/motd'`)}`,
      `include absent\n${fragment(`'/etc/absent.conf'`)}`,
      `class { 'absent': file => '/etc/motd' }\n${fragment(`'/etc/motd'`)}`,
      `include $facts['class']\n${fragment(`'/etc/motd'`)}`,
      `@@${fragment(`'/etc/motd'`)}`,
      fragment('$facts[motd]'),
      inModule(`class app { ${fragment(`'/etc/motd'`)} }`),
    ].map(onNode),
    unfixed: [
      fragment(`'/etc/motd'`),
      `include absent\n${fragment(`'/etc/motd'`)}`,
      `include absent\nconcat { '/etc/motd': }\n${fragment(`'/etc/mtod'`)}`,
    ].map(onNode),
  },
  misplaced_interpolation: {
    silent: [
      `notice("\${facts['os']} \${name}[0] [\${a}] {\${a}} { $a }")`,
      `$line = "\\$\${variable}['key'] = 1;"`,
      `$line = "\${variable}['key'] = 1;"`,
      `$line = "\\\${$name}"`,
    ],
    fixed: [
      [`notice("$facts['os']['name']!")`, `notice("\${facts['os']['name']}!")`],
      [`notice("/srv/{$name}/a")`, `notice("/srv/\${name}/a")`],
    ],
  },
  constant_title_in_loop: {
    silent: [
      '$a.each |$b| { file { $b: } }',
      '$a.each |$b| { $c = "/${b}" file { $c: } }',
      `$a.each |$b| { if $b == 'a' { file { '/a': } } }`,
      `$a.each |$b| { if $b != 'a' { next() } file { '/a': } }`,
      `$a.each |$b| { file { default: mode => '0644'; $b: } }`,
      `$a.then |$b| { file { '/a': } }`,
    ],
    unfixed: [
      `$a.each |$b| { file { '/a': } -> file { $b: } }`,
      `$c = '/a' each($a) |$b| { file { [$b, "\${c}/a"]: } }`,
    ],
  },
  constant_condition: {
    silent: [`if $a == 'a' or $b { }`, `if $a =~ /a/ { }`, `if 'a' in $b { }`, `if ($a = $b['a']) { }`, 'if false { }'],
    unfixed: [`if $a == 'a' or 'b' { }`, `if $a { } elsif !managed { }`, `unless "\${a}" { }`, `if ($a = 'a') { }`],
  },
});

function onNode(example) {
  if (typeof example !== 'string') return example;
  return {
    Puppetfile: `mod 'puppetlabs-concat'\nmod 'a-absent'`,
    'manifests/site.pp': `node default {\n${example}\n}`,
  };
}

test.each([
  ['a.erb', '<%= @a %>', `epp('app/a.erb')`, "error: epp() looks for 'app/a.erb.epp'"],
  ['a.epp', '<%- | $a | -%>', `template('app/a.epp')`, 'error: template() reads'],
  ['a.epp', '<%= $a %>', `template('app/a')`, "error: template() looks for 'app/a'"],
  ['a.epp', '<%= $a %>', `template('app/a.epp')`, 'warning: template() reads'],
  ['a.erb', '<%= $port %>', `template('app/a.erb')`, 'warning: in ERB, $port'],
])('%s with %s, for %s', (name, text, call, expected) => {
  const findings = new RuleTester(wrongTemplateLanguage).check(withTemplate(name, text, `class app { $a = ${call} }`));
  expect(findings.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
    expect.stringContaining(expected),
  ]);
});
