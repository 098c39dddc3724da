// Where puppet-lint is wrong, and the corners of our fixes. What both agree on is in test/puppet-lint-checks.test.ts.
import { inModule, testRules } from '../shared/test-support/cases.ts';

const hiera = { 'hiera.yaml': 'version: 5\nhierarchy:\n  - name: all\n    path: common.yaml\n' };
const customFact = (name) => ({ [`modules/app/lib/facter/${name}.rb`]: `Facter.add(:${name}) { setcode { 'x' } }\n` });

testRules({
  '140chars': {
    silent: [`# ${'😀'.repeat(138)}`, `# ${'x'.repeat(138)}\r\n`],
    unfixed: [`# ${'😀'.repeat(139)}`],
  },
  arrow_on_right_operand_line: {
    fixed: [
      [`A['a'] -> # first\nB['b']`, `A['a'] # first\n-> B['b']`],
      [`A['a']\n  ->\n  B['b']`, `A['a']\n  -> B['b']`],
      [`A['a'] ~>\n# then\n[B['b']]`, `A['a']\n# then\n~> [B['b']]`],
      [`notify { @(T): } ->\n  text\n  | T\nB['b']`, `notify { @(T): }\n  text\n  | T\n-> B['b']`],
    ],
  },
  autoloader_layout: {
    silent: [{ 'metadata.json': '{"name": "acme-ntp"}', 'manifests/init.pp': 'class ntp {}' }],
  },
  double_quoted_strings: {
    silent: ['$a = $b["c"]', String.raw`$a = "\r"`, String.raw`$a = "\u00e9"`, String.raw`$a = "\u{1F600}"`],
    fixed: [[String.raw`$a = "^a\.b$"`, String.raw`$a = '^a\.b$'`]],
  },
  duplicate_params: {
    unfixed: [`exec { 'a': unless => 'b', unless => 'c' }`, `Foo['a'] -> class { 'b': x => 1, x => 2 }`],
  },
  ensure_first_param: {
    silent: [`file { 'a': * => $all, ensure => file }`],
    unfixed: [
      `file { 'a': content => @(T), ensure => file }\n  text\n  | T\n`,
      `file { 'a': owner => 'x',\n  # why\n  ensure => file,\n}`,
      `file { 'a':\n  # lint:ignore:file_mode\n  mode => '644',\n  # lint:endignore\n  ensure => file,\n}`,
    ],
    fixed: [
      [`file { 'a': owner=>'x', ensure=>file }`, `file { 'a': ensure=>file, owner=>'x' }`],
      [
        `file { 'a':\n  # who\n  owner => 'x', # him\n  mode => '0644',\n  ensure => file # what\n}`,
        `file { 'a':\n  ensure => file, # what\n  mode => '0644',\n  # who\n  owner => 'x' # him\n}`,
      ],
      [
        `file {\n  'a':\n    content => @(T),\n      text\n      | T\n    ensure => file;\n}`,
        `file {\n  'a':\n    ensure => file,\n    content => @(T);\n      text\n      | T\n}`,
      ],
    ],
  },
  ensure_not_symlink_target: {
    unfixed: [`file { '/a': ensure => '/b', target => '/c' }`],
    fixed: [[`file { '/a': ensure => '/b' }`, `file { '/a': ensure => symlink, target => '/b' }`]],
  },
  file_mode: { silent: [`file { '/a': mode => "\${m}" }`, `file { '/a': mode => "0\${m}" }`] },
  legacy_facts: {
    silent: [
      'class app ($domain) { notice($domain) }',
      "['a'].each |$id| { notice($id) }",
      `$domain = 'x'\nnotice($::domain)`,
      'notice($::network_zone)',
      inModule('class app inherits absent::params { notice($domain) }', { Puppetfile: "mod 'acme/absent'" }),
      inModule('class app { notice($::network_x1) }', customFact('network_x1')),
      inModule('class app { notice($::uuid) }', { 'modules/app/facts.d/site.txt': 'uuid=1\n' }),
      inModule('class app { notice($::zonename) }', { 'enc/a.yaml': 'parameters:\n  zonename: dmz\n' }),
      inModule('class app { notice($domain) }', { 'manifests/site.pp': `node default { $domain = 'x' }` }),
      { ...hiera, 'data/common.yaml': '# %{::fqdn}\nday: 2020-01-01\na: "%{::tier} %{facts.os.family}"\n' },
    ],
    unfixed: [inModule('class app { notice($::ipaddress) }', customFact('ipaddress')), 'notice($::memorysize_mb)'],
    fixed: [
      ['notice($osfamily)', `notice($facts['os']['family'])`],
      ['notice($facts["osfamily"])', `notice($facts['os']['family'])`],
      ['notice($::hostname[0,3])', `notice($facts['networking']['hostname'][0,3])`],
      ['notice("$::fqdn[0]")', `notice("\${facts['networking']['fqdn']}[0]")`],
      ['notice($::lsbrelease)', `notice($facts['os']['distro']['specification'])`],
      ['notice($::sshrsakey, $::processor0)', `notice($facts['ssh']['rsa']['key'], $facts['processors']['models'][0])`],
      [{ ...hiera, 'data/common.yaml': `a: ['%{facts.fqdn}']\n` }, `a: ['%{facts.networking.fqdn}']\n`],
      [
        { 'hiera.yaml': 'version: 5\nhierarchy:\n  - name: os\n    path: "%{osfamily}.yaml"\n' },
        'version: 5\nhierarchy:\n  - name: os\n    path: "%{facts.os.family}.yaml"\n',
      ],
    ],
  },
  only_variable_string: {
    silent: ['notice("$a[0]")'],
    unfixed: [
      'class app (Integer $port) { notice("${port}") }',
      '$port = 80\nnotice("${port}")',
      'notice("${a /* b */}")',
    ],
    fixed: [['notice("$a", "${$b}")', 'notice($a, $b)']],
  },
  puppet_url_without_modules: {
    silent: ['$a = "puppet:///${path}"', '$a = "puppet://${server}/modules/a/b"'],
    unfixed: [`$a = 'puppet:///mount/x'`],
  },
  quoted_booleans: { unfixed: [`class app (Enum['true', 'false'] $on) {}`] },
  slash_comments: {
    silent: [
      `$a = 'open\n$b = 'http://x'`,
      `$a = split('ab', //)`,
      `$a = split('ab', //)\n$b = 'http://x' = }`,
      `$a = @(T)\n// text\nT\n}`,
    ],
    fixed: [[`// it's one\n$a = 1 // two\n$b = '//' // three\n`, `# it's one\n$a = 1 # two\n$b = '//' # three\n`]],
  },
  star_comments: {
    unfixed: ['f(1, /* x */ 2)'],
    fixed: [
      ['/**/\nf(1)', '#\nf(1)'],
      ['/*\n  a\n    *.conf\n\n  b\n*/\nf(1)', '# a\n#   *.conf\n#\n# b\nf(1)'],
    ],
  },
  top_scope_facts: {
    settings: { topScopeVariables: ['tier'] },
    silent: [
      'notice($::environment, $::serverversion, $::tier, $::sshrsakey, $::processor0)',
      inModule('class app { notice($::realm) }', { 'manifests/realm.pp': `if true { $realm = 'a' }` }),
      inModule('class app { notice($::role) }', { 'enc/a.yaml': 'parameters:\n  role: web\n' }),
    ],
    unfixed: ['notice($::idle_timeout)'],
    fixed: [
      [inModule('class app { notice("$::rack") }', customFact('rack')), `class app { notice("\${facts['rack']}") }`],
    ],
  },
  variable_contains_dash: {
    silent: ['notice($a-1, $a-$b, $a-size($b), "$prefix-latest")'],
    fixed: [['$log-dir = 1\nnotice("${log-dir} $log-dir")', '$log_dir = 1\nnotice("${log_dir} $log_dir")']],
  },
  variable_scope: {
    silent: [
      'class a { $port = 1 }\nclass b inherits a { notice($port) }',
      'class a { [$x, $y] = [1, 2]\nnotice($x, $y, $1) }',
      'class a { [1].each |$x| { notice(@("T")) }\n${x}\nT\n}',
    ],
    unfixed: ['class a { $port = 1 }\nclass b { notice($port) }'],
  },
  variables_not_enclosed: {
    fixed: [
      ['notice("$a[0]")', 'notice("${a}[0]")'],
      ['notice("$true $1 $::b")', 'notice("${$true} ${1} ${::b}")'],
    ],
  },
});
