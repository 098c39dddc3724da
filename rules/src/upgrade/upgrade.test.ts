import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { inModule, testRules } from '../shared/test-support/cases.ts';
import erbBareVariable from './erb-bare-variable.ts';

const rubyFunction = (module, name) => ({
  [`modules/${module}/lib/puppet/functions/${name.replace('::', '/')}.rb`]: `Puppet::Functions.create_function(:'${name}') do\nend\n`,
});
const erb = (text, code = `class app { notice(template('app/a.erb')) }`) => ({
  ...inModule(code),
  'modules/app/templates/a.erb': text,
});
const epp = (text, values = '{}') => ({
  ...inModule(`class app { notice(epp('app/a.epp', ${values})) }`),
  'modules/app/templates/a.epp': text,
});

testRules({
  append_assignment: {
    unfixed: ['node a { $x += $y }', 'node a { $x = [1]\n$x += [2] }'],
    fixed: [
      ['node a { $x += [2] }', 'node a { $x = $x + [2] }'],
      [`node a { $x += ' $y' }`, 'node a { $x = "${x} \\$y" }'],
      ['node a { $x += " ${y}" }', 'node a { $x = "${x} ${y}" }'],
    ],
  },
  capitalized_bare_word: {
    silent: [
      'if $a == String or $a =~ Thing { f() }',
      'case $a { Stdlib::Port: {} Package: {} }',
      'class a (Thing $b) {}',
    ],
    fixed: [
      ['if $a in [Debian, Ubuntu] { f() }', `if $a in ['Debian', 'Ubuntu'] { f() }`],
      ['$a = $b ? { RedHat => Yum }', `$a = $b ? { 'RedHat' => 'Yum' }`],
    ],
  },
  capitalized_variable: {
    silent: ['$logDir = 1'],
    unfixed: ['notice($Location)'],
    fixed: [['$Port = 1\nnotice($Port, "${Port}", "$Port")', '$port = 1\nnotice($port, "${port}", "$port")']],
  },
  empty_string_condition: {
    silent: [`class a ($b = '') { if $b and !empty($b) { f() } }`, `class a (String $b = '') { if $b { f() } }`],
    fixed: [
      [`class a ($b = '') { if !$b { f() } }`, `class a ($b = '') { if !($b and $b != '') { f() } }`],
      [`$b = hiera('b', '')\nunless $c or $b { f() }`, `$b = hiera('b', '')\nunless $c or $b and $b != '' { f() }`],
    ],
  },
  erb_bare_variable: {
    silent: [
      erb('<% @a.each do |id, port| %><%= id %><%= port %><% end %>'),
      erb('<% domain = 1 %><%= domain %><%# kernel %><%%= kernel %>'),
      erb('<%= [scope, file, classes, template, rand, format("%d", 1), Array(@a), has_variable?("a")] %>'),
      erb('<% for port in @a %><%= port %><% end %><% /(?<id>.)/ =~ @b %><%= id %>'),
      erb('<% def pad(a) = a %><%= pad(1) %>'),
      erb('<% if defined?(port) %><%= port %><% end %><%= (id rescue 1) %>'),
      erb('<% extend Helpers %><%= port %>'),
      erb('<%= Builder.new { port } %>'),
      erb('<%= port %>', 'class app {}'),
      erb('<%= port ) %>'),
      { 'modules/b/templates/head.erb': '<% def pad(a) a end %>', ...erb('<%= pad(1) %>') },
      { 'modules/b/lib/puppet_x/b.rb': 'def port\nend\n', ...erb('<%= port %>') },
      'notice(inline_template("<%= ${code} %>"))',
    ],
    unfixed: [erb("<%= lookup('a') %>"), erb('<% @a.each do |b| %><% end %><%= b %>')],
    fixed: [
      [
        erb('<% if port %><%= port.to_s %><% end %>', `class app ($port) { notice(template('app/a.erb')) }`),
        '<% if @port %><%= @port.to_s %><% end %>',
      ],
      [
        erb(
          'é😀\r\n<%= "ü#{port}" if 1 > 0 && debug %>\r\n',
          `class app ($port, $debug) { notice(template('app/a.erb')) }`,
        ),
        'é😀\r\n<%= "ü#{@port}" if 1 > 0 && @debug %>\r\n',
      ],
      ['$a = 1 f(inline_template("\\t\\u00e9\\"<%= a %>"))', '$a = 1 f(inline_template("\\t\\u00e9\\"<%= @a %>"))'],
      [
        '$a = 1 f(inline_template(@(E)))\n  b\\n\n  <%= a %>\n  | E\n',
        '$a = 1 f(inline_template(@(E)))\n  b\\n\n  <%= @a %>\n  | E\n',
      ],
    ],
  },
  hiera_function: {
    unfixed: [`$a = hiera('a', 1, 'level')`, `$a = hiera('a', # why\n1)`, '$a = hiera(*$arguments)'],
    fixed: [
      [`$a = hiera('a', hiera('b'))`, `$a = lookup('a', { 'default_value' => lookup('b') })`],
      [`$a = hiera_hash('a', {})`, `$a = lookup('a', { 'merge' => 'hash', 'default_value' => {} })`],
      [`$a = hiera('a') |$key| { 1 }`, `$a = lookup('a') |$key| { 1 }`],
      ['hiera_include(classes)', `lookup(classes, { 'merge' => 'unique' }).include`],
    ],
  },
  import_statement: {
    unfixed: [`import '../elsewhere/*.pp'`, `import 'nowhere.pp'`],
    fixed: [[{ 'manifests/nodes/a.pp': 'node a {}', 'manifests/site.pp': `import 'nodes/*'\nf()` }, 'f()']],
  },
  integer_file_mode: {
    silent: [`app::thing { 'a': mode => 2 }`, '$mode = 3'],
    fixed: [
      [`class a ($m = 644) { file { '/a': mode => $m } }`, `class a ($m = '0644') { file { '/a': mode => $m } }`],
      [
        `File['/a'] { mode => $b ? { 1 => 2755, default => 0755 } }`,
        `File['/a'] { mode => $b ? { 1 => '2755', default => '0755' } }`,
      ],
      ['$a = { umask => 022 }', `$a = { umask => '022' }`],
    ],
  },
  is_function: {
    silent: [{ ...rubyFunction('own', 'is_hash'), 'manifests/site.pp': 'f(is_hash($a))' }],
    fixed: [
      ['if !is_hash($a) and is_array($b + $c) { f() }', 'if !($a =~ Hash) and ($b + $c) =~ Array { f() }'],
      ['f($a.is_bool)', 'f($a =~ Boolean)'],
    ],
  },
  mixed_type_comparison: {
    silent: [
      'if $count > 2 or $::processorcount > 2 { f() }',
      `if $::operatingsystemmajrelease == '7' { f() }`,
      `case $::operatingsystemmajrelease { 7, '7': {} }`,
    ],
    fixed: [
      ['if $::lsbmajdistrelease == 7 { f() }', `if $::lsbmajdistrelease == '7' { f() }`],
      [`if $::operatingsystemrelease < '10' { f() }`, `if versioncmp($::operatingsystemrelease, '10') < 0 { f() }`],
      [`if $::processorcount > '2' { f() }`, 'if $::processorcount > 2 { f() }'],
      [`$a = $::is_virtual ? { 'true' => 1 }`, '$a = $::is_virtual ? { true => 1 }'],
      [`class a ($port = '80') { if $port == 80 { f() } }`, `class a ($port = '80') { if $port == '80' { f() } }`],
    ],
  },
  namespaced_stdlib_function: {
    unfixed: [{ ...rubyFunction('stdlib', 'to_json'), 'manifests/site.pp': 'f(to_json(1))' }],
    fixed: [
      [{ ...rubyFunction('stdlib', 'stdlib::to_json'), 'manifests/site.pp': 'f(1.to_json)' }, 'f(1.stdlib::to_json)'],
    ],
  },
  node_inheritance: {
    unfixed: ['node a { $x = 1 }\nnode b inherits a {}', 'node a inherits b {}\nnode b inherits a {}'],
    fixed: [
      [
        'node a { include x }\nnode b inherits a { include y }\nnode c inherits b { # web\n  include z\n}',
        'node a { include x }\nnode b { include x include y }\nnode c { # web\n  include x\n  include y\n  include z\n}',
      ],
    ],
  },
  removed_stdlib_function: {
    unfixed: ['f("${a.has_key(1).bool2str}")', 'f(type3x($a))'],
    fixed: [
      [`f(!has_key($a, 'b'))`, `f(!('b' in $a))`],
      [`f(try_get_value($a, 'b/c', 1))`, `f(dig($a, 'b', 'c').lest || { 1 })`],
    ],
  },
  template_legacy_facts: {
    silent: [
      erb('<%= @domain %>', `class app ($domain) { notice(template('app/a.erb')) }`),
      erb('<%= @domain %>', 'class app ($domain, $template) { notice(template($template)) }'),
      erb(`root@domain <%= 'a @domain' # @fqdn %><%# @fqdn %>`),
      erb('<% @id = 1 %><%= @id %>'),
      erb('<%= <<~TEXT\n  root@fqdn @fqdn\nTEXT\n%><%= %w[@fqdn] %>'),
      { 'enc/a.yaml': 'parameters:\n  zonename: dmz\n', ...erb('<%= @zonename %>') },
      epp('<%= $domain %>', `{ 'domain' => 1 }`),
      epp('<%- | $domain | -%><%= $domain %>'),
    ],
    fixed: [
      [
        erb(`<%= scope['::fqdn'] %> <%= "#{@domain}" %>`),
        `<%= @facts['networking']['fqdn'] %> <%= "#{@facts['networking']['domain']}" %>`,
      ],
      [erb(`<%= scope.lookupvar '::fqdn' %>`), `<%= @facts['networking']['fqdn'] %>`],
      [`f(inline_template("<%= scope[\\"::fqdn\\"] %>"))`, `f(inline_template("<%= @facts['networking']['fqdn'] %>"))`],
      [erb(`<%= @facts['osfamily'] %>`), `<%= @facts['os']['family'] %>`],
      [epp('<%= $domain %>'), `<%= $facts['networking']['domain'] %>`],
      [`f(inline_template('<%= @fqdn %>'))`, `f(inline_template('<%= @facts["networking"]["fqdn"] %>'))`],
    ],
  },
  unknown_escape: {
    silent: [String.raw`$a = "\\B \u00e9 \$ \s \'"`, String.raw`$a = 'c:\Build'`],
    fixed: [[String.raw`$a = "c:\users\${b}${'$'}{c}\.d"`, String.raw`$a = "c:\\users\${b}${'$'}{c}\\.d"`]],
  },
  validate_function: {
    unfixed: ['validate_integer($a, 10, 1)', 'validate_re($a, $patterns)'],
    fixed: [
      ['class a {\n  validate_bool($b, $c)\n}', 'class a {\n  assert_type(Boolean, $b)\n  assert_type(Boolean, $c)\n}'],
      [`validate_legacy(Hash, 'validate_hash', $a)`, 'assert_type(Hash, $a)'],
      [
        'class a ($b = []) { validate_absolute_path($b) }',
        'class a ($b = []) { assert_type(Variant[Stdlib::Absolutepath, Array[Stdlib::Absolutepath]], $b) }',
      ],
      [`validate_re($a, ['^a', '^b'])`, `assert_type(Pattern['^a', '^b'], $a)`],
      [`validate_re($a, '^a', 'no')`, `unless $a =~ Pattern['^a'] { fail('no') }`],
    ],
  },
});

test.each([
  [erb('<%= kernel %>'), 'error'],
  [erb('<% a = 1 %><% if kernel.empty? || a %><% end %>'), 'error'],
  [erb('<% if @a %><%= kernel %><% end %>'), 'warning'],
  [erb('<% @a.each { kernel } %>'), 'warning'],
  [erb('<%= @a || kernel %>'), 'warning'],
  [erb('<%= @a %><%= b %>', 'class app {}'), 'warning'],
  [erb('<%= kernel %>', "class app ($a) { if $a { notice(template('app/a.erb')) } }"), 'warning'],
  [erb('<% return if @a %><%= kernel %>'), 'warning'],
  [erb('<%= kernel %>', 'class app ($a) { notice(template($a)) }'), 'warning'],
  [inModule("class app ($a) { if $a { notice(inline_template('<%= kernel %>')) } }"), 'warning'],
])('a bare name is an error only where every rendering fails %#', (example, severity) => {
  expect(new RuleTester(erbBareVariable).check(example)).toMatchObject([{ severity }]);
});
