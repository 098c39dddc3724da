// Where the plugins are wrong, and the corners of our fixes. What both agree on is in test/puppet-lint-checks.test.ts.
import { inModule, testRules } from '../shared/test-support/cases.ts';

testRules({
  exec_idempotency: {
    silent: [
      `class a { Exec { refreshonly => true }\nexec { 'x': } }`,
      `exec { default: refreshonly => true; 'x': ; }`,
      `exec { 'x': * => $options }`,
    ],
    unfixed: [`class a { Exec { refreshonly => true } }\nclass b { exec { 'x': } }`],
  },
  file_ensure: { unfixed: [`file { '/a': ensure => present, recurse => true }`] },
  leading_zero: {
    unfixed: [
      '$a = 010 + 1',
      '$a = (010) * 2',
      `define a (Integer $n) {}\na { 'x': n => 010 }`,
      'class a (Integer $n = 010) {}',
    ],
  },
  parameter_documentation: {
    silent: ['# @param a One.\nclass x ($a) {}\n# @param a One.\nclass y ($a) {}', '# @param title What.\ndefine x {}'],
    unfixed: ['# @param a One.\nclass x ($a) {}\nclass y ($a) {}'],
  },
  params_not_optional_with_undef: {
    silent: ['class a (Any $x = undef, Data $y = undef, Variant[Optional[String], Integer] $z = undef) {}'],
  },
  relative_classname_inclusion: { fixed: [['include ::node', "include 'node'"]] },
  resource_reference_without_whitespace: {
    fixed: [[`Package ['a'] -> Service ['b']`, `Package['a'] -> Service['b']`]],
  },
  unquoted_string_in_case: {
    silent: ['case $a { Timestamp: {} File: {} }', 'type Port = Integer\ncase $a { Port: {} }'],
    fixed: [['case $a { RedHat: {} }', `case $a { 'RedHat': {} }`]],
  },
  unquoted_string_in_selector: { silent: [`$a = $b ? { 'x' => one, default => two }`] },
  variable_contains_upcase: {
    unfixed: [
      'notice($::ipHostNumber)',
      '$aB = 1\n$ab = 2',
      'class a ($logDir) {}',
      inModule(`class app { $logDir = 1\nnotice(template('app/a.erb')) }`, {
        'modules/app/templates/a.erb': '<%= @logDir %>',
      }),
    ],
    fixed: [
      ['$abC = 1\n$aBC = 2', '$abc = 1\n$aBC = 2'],
      [`$mAp = {}\nnotice($mAp['Key'])`, `$map = {}\nnotice($map['Key'])`],
    ],
  },
  version_comparison: {
    silent: [
      '$ipversion = $a ? { 1 => 4, 2 => 6 }\nf($ipversion == 4)',
      'class a (Integer $version) { if $version > 2 { f() } }',
    ],
    unfixed: ['$ipversion = family($a)\nf($ipversion == 4)', 'if $version > /* old */ 2 { f() }'],
    fixed: [
      ['if $version > $other { f() }', 'if versioncmp($version, $other) > 0 { f() }'],
      ['if $version > "${a}.1" { f() }', 'if versioncmp($version, "${a}.1") > 0 { f() }'],
    ],
  },
});
