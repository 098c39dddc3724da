// What a node with real facts comes to. Puppet 8 fails on just those that have a rule.
export const NODE = 'a.example.com';

export const FACTS = {
  kernel: 'Linux',
  os: { family: 'Debian', name: 'Debian', release: { major: '12', full: '12.5' } },
  networking: { fqdn: NODE, hostname: 'a', domain: 'example.com' },
  processors: { count: 2, models: ['x', 'y'] },
  tier: 'dev',
};

const clashIf = (test: string) => `package { a: }\nif ${test} { package { a: } }`;

/** The main manifest, the rule that gives an error, and the value of `key` in Hiera. */
export const CASES: [code: string, rule?: string, data?: string][] = [
  [clashIf("$facts['tier'] == 'dev'"), 'duplicate_declaration'],
  [clashIf("$facts['tier'] == 'prod'")],
  [clashIf("$::tier == 'dev' and $tier == 'dev'"), 'duplicate_declaration'],
  [clashIf("$facts['osfamily'] == 'Debian'")],
  [clashIf("$facts['os']['distro'] == undef"), 'duplicate_declaration'],
  [clashIf("$facts['os'].keys.length == 3 and 'tier' in $facts"), 'duplicate_declaration'],
  [clashIf("$facts['processors']['models'][1] == 'y' and $facts['processors']['count'] > 1"), 'duplicate_declaration'],
  [clashIf("$facts.dig('os', 'release', 'major') == '12' and !$facts.get('ec2.id')"), 'duplicate_declaration'],
  [clashIf("$facts['clientcert'] == $trusted['certname'] and $trusted['hostname'] == 'a'"), 'duplicate_declaration'],
  [clashIf("defined('$osfamily') or defined('$::osfamily') or getvar('osfamily')")],
  [clashIf("defined('$tier') and defined('$::kernel')"), 'duplicate_declaration'],
  ['notice($::osfamily)', 'unknown_variable'],
  ['class a { notice("${fqdn}") }\ninclude a', 'unknown_variable'],
  ["class a ($b = $::ipaddress) {}\nclass { a: b => 'given' }"],
  ["if defined('$osfamily') { notice($osfamily) }"],
  ["if $facts['kernel'] == 'windows' { notice($::system32) }"],
  ["$osfamily = $facts['os']['family']\nclass a { notice($osfamily, $::osfamily) }\ninclude a"],
  ["node default { $fqdn = 'x'\ninclude a }\nclass a { notice($fqdn) }"],
  ['class a { $domain = 1 }\nclass b inherits a { notice($domain) }\ninclude b'],
  ['define a { notice($require, $name, $title, $module_name) }\nnotify { n: }\na { x: require => Notify[n] }'],
  ['define a { notice($require) }\nA { require => Notify[n] }\nnotify { n: }\na { x: }'],
  ["define a { notice($tag) }\na { x: * => { inline_template('<%= :tag %>') => b } }"],
  ['define a { notice($subscribe) }\na { x: }', 'unknown_variable'],
  ['class a { notice($stage, $name) }\nclass { a: stage => main }'],
  ["if $facts['tier'] == 'prod' { $size = 2 }\nnotice($size)", 'unknown_variable'],
  ["notice($environment, $clientcert, $servername, $serverversion, $server_facts['environment'], $settings::vardir)"],
  ['function f($a) { [$a].map |$b| { "${a}${b}${kernel}" } }\nnotice(f(1), \'a\' =~ /(a)/, $1)'],
  ["notice(inline_epp('<%= $a %><%= $kernel %>', { a => 1 }))"],
  ["if $facts['os']['family'] != 'RedHat' { fail('unsupported') }", 'failing_node'],
  ["if $facts['os']['family'] != 'Debian' { fail('unsupported') }"],
  ["$a = $facts['tier'] ? { 'prod' => 1, 'test' => 2 }", 'invalid_operation'],
  ["$a = assert_type(Integer, $facts['tier'])", 'function_arguments'],
  ["class a (Enum[prod, test] $b = $facts['tier']) {}\ninclude a", 'parameter_type'],
  ["class a (String $b = $facts['site']) {}\ninclude a", 'parameter_type'],
  ['include "tier::${facts[\'tier\']}"', 'unknown_class'],
  ["notice(lookup('key'))", 'hiera_interpolation', '%{::osfamily}'],
  ["notice(lookup('key'))", undefined, '%{facts.osfamily} %{::tier} %{os.family} %{trusted.certname}'],
  ["notice(lookup('of_debian'))"],
  ["notice(lookup('of_legacy_debian'))", 'missing_hiera_key'],
  ["exec { m: command => ['/bin/mkdir', '/a'], before => File['/a'] }\nfile { '/a': }"],
];

export const siteOf = (code: string, data = 'a'): Record<string, string> => ({
  'manifests/site.pp': code,
  'hiera.yaml':
    "version: 5\nhierarchy: [{ name: a, paths: ['legacy/%{::osfamily}.yaml', 'os/%{facts.os.family}.yaml', common.yaml] }]\n",
  'data/common.yaml': `key: '${data}'\n`,
  'data/os/Debian.yaml': 'of_debian: 1\n',
  'data/legacy/Debian.yaml': 'of_legacy_debian: 1\n',
  'modules/tier/manifests/prod.pp': 'class tier::prod {}\n',
  [`facts/${NODE}.json`]: JSON.stringify(FACTS),
  'pplint.yaml': 'facts: facts\nassume: [enc]\n',
});
