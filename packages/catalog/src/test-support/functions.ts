/** Calls, and their values as Puppet 8 with stdlib 9 gives them on node1.example.com, a Debian 12. */
export const CALLS = [
  [
    `[join([1, [2, []], undef, { 'a' => 1.5 }], ','), prefix([1.5, [2]], 'x'), join_keys_to_values({ 'a' => undef, 'b' => 'undef' }, '=')]`,
    `['1,2,,,{"a"=>1.5}', ['x1.5', 'x[2]'], ['a=', 'b']]`,
  ],
  [
    `[basename('/a/b.tar.gz', '.*'), basename('/'), dirname('//a//b//'), dirname('a'), stdlib::extname('a/.b')]`,
    `['b.tar', '/', '/a', '.', '']`,
  ],
  [
    `[split('a,b', '(,)'), split(' a  b', ' '), split('ab', ''), split("a\\nb", '^'), split(Sensitive('a b'), / /).unwrap]`,
    `[['a', ',', 'b'], ['', 'a', '', 'b'], ['a', 'b'], ['a\n', 'b'], ['a', 'b']]`,
  ],
  [
    `[regsubst("a\\nb", '^', '#', 'G'), regsubst('abc', 'b*', '-', 'G'), regsubst('ab', '(?<x>a)', '\\k<x>\\0\\\\\\\\'), regsubst('ab', '.', { 'a' => '1' }, 'G')]`,
    `['#a\n#b', '-a--c-', 'aa\\b', '1']`,
  ],
  [
    `[match(['a1', 'b'], /\\d/), match('b', [/a/, 'b']), delete_regex(['ab', 'a b'], 'a'), regexpescape('a.b c')]`,
    `[[['1'], undef], ['b'], ['ab'], 'a\\.b\\ c']`,
  ],
  [
    `[shellquote('a', ['b c', '$d', "'\\$"], ''), stdlib::shell_escape("a b\\n"), shell_split('a "b \\" c"d \\e'), shell_join(['a b', 1])]`,
    `['a "b c" \\'$d\\' "\\'\\$" ""', 'a\\ b\\'\n\\'', ['a', 'b " cd', 'e'], 'a\\ b 1']`,
  ],
  [
    `[stdlib::batch_escape('"$'), stdlib::powershell_escape('a "$'), stdlib::xml_encode('<"', 'attr')]`,
    `['"""\\$"', 'a\` \\\`"\`$', '"&lt;&quot;"']`,
  ],
  [
    `[md5('é'), sha1(''), stdlib::crc32(1), fqdn_uuid('example.com'), stdlib::sha256(Sensitive('a')) == sha256('a')]`,
    `['66ddcd97cfdeabb2f6fb8a999b4bc76f', 'da39a3ee5e6b4b0d3255bfef95601890afd80709', '83dcefb7', 'cfbff0d1-9375-5685-968c-48ce8b15ae17', true]`,
  ],
  [
    `[base64('encode', '?>~'), base64('encode', '?>~', 'urlsafe'), base64('decode', "w6k=\\n"), base64('encode', sprintf('%50s', '')).split("\\n").length]`,
    `['Pz5+\n', 'Pz5-', 'é', 2]`,
  ],
  [
    `[fqdn_rand(60), fqdn_rand('60', 'seed'), fqdn_rand(4294967296), stdlib::fqdn_rand_string(8), stdlib::fqdn_rotate([1, 2, 3, 4, 5], 'x')]`,
    `[15, 44, 2474190671, 'a3Tl84mH', [4, 5, 1, 2, 3]]`,
  ],
  [
    `[stdlib::seeded_rand(1000, 'a'), stdlib::seeded_rand_string(700, 'a')[-8, 8], stdlib::seeded_rand_string(6, 'a', 'xy')]`,
    `[159, 'D2Tw2zHN', 'yxxyyx']`,
  ],
  [`stdlib::to_json({ 'a' => [1.0, undef, "é\\n"], 1 => {} })`, `'{"a":[1.0,null,"é\\n"],"1":{}}'`],
  [
    `stdlib::to_json_pretty({ 'a' => [], 'b' => undef, 'c' => { 'd' => [1] } }, true, { 'indent' => ' ' })`,
    `'{\n "a": [\n\n ],\n "c": {\n  "d": [\n   1\n  ]\n }\n}\n'`,
  ],
  [
    `stdlib::to_yaml({ 'a' => ['yes', '1', '', '/b', 'c: d', undef, { 'e' => "f\\ng\\n" }], 'y' => {} })`,
    `'---\na:\n- \\'yes\\'\n- \\'1\\'\n- \\'\\'\n- "/b"\n- \\'c: d\\'\n-\n- e: |\n    f\n    g\n"y": {}\n'`,
  ],
  [
    `stdlib::to_yaml([[range(1, 40).join(' ')], { 'a' => ["b\\n"] }], { 'indentation' => 4 })`,
    `'---\n-   - 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29\n        30 31 32 33 34 35 36 37 38 39 40\n-   a:\n    - \\'b\n\n        \\'\n'`,
  ],
  [
    `stdlib::to_toml({ 't' => [{ 'a' => 1 }], 'b c' => { 'd' => { 'e' => '#{' } }, 'z' => [true] })`,
    `'z = [true]\n["b c".d]\ne = "#{"\n[[t]]\na = 1\n'`,
  ],
  [
    `[stdlib::to_python({ 'a' => [true, undef] }), stdlib::to_ruby({ 'a' => [true, undef] })]`,
    `['{"a": [True, None]}', '{"a" => [true, nil]}']`,
  ],
  [
    `[parsejson('{"a": [1.0, null]}'), parsejson('{', 'bad'), parseyaml("a: [yes, 0644]"), parseyaml('', 1)]`,
    `[{'a' => [1.0, undef]}, 'bad', {'a' => [true, 420]}, 1]`,
  ],
  [
    `[abs('-1.5'), floor('2.5'), ceiling(-0.5), clamp('7', 1, 5), convert_base(255, 16), to_bytes('1.5 kB'), max('10', '9'), min(['b', 'a'])]`,
    `[1.5, 2, 0, 5, 'ff', 1536, '10', 'a']`,
  ],
  [
    `[any2bool('0.5'), any2bool([]), any2bool(undef), num2bool('2'), compare('a', 'B'), versioncmp('1.0.0', '1', true)]`,
    `[false, true, false, true, -1, 0]`,
  ],
  [
    `[stdlib::os_version_gte('Debian', '9'), stdlib::os_version_gte('debian', '9'), fact('os."name"'), get({ 'a.b' => [1] }, '"a.b".0')]`,
    `[true, false, 'Debian', 1]`,
  ],
  [
    `[enclose_ipv6(['2001:DB8:0::1', '10.0.0.1', '*']), stdlib::ip_in_range('10.1.0.0/16', ['::/0', '10.0.0.0/8']), stdlib::ip_in_range('10.0.0.1', '10.0.0.2')]`,
    `[['[2001:db8::1]', '10.0.0.1', '*'], true, false]`,
  ],
  [
    `[range('a', 'e', 2), range('az', 'bb'), range('1...3'), values_at([1, 2, 3], '1-2'), zip([1, 2], [3], true), stdlib::nested_values({ 'a' => { 'b' => 1 }, 'c' => [2] })]`,
    `[['a', 'c', 'e'], ['az', 'ba', 'bb'], [1, 2], [2, 3], [1, 3, 2, undef], [1, [2]]]`,
  ],
  [
    `[pick_default(undef), any2array(undef), concat([], undef), delete(undef, 'a'), delete([1, 1.0], 1), unique([1, 1.0, 1]), reverse('ab')]`,
    `['', [], [''], '', [], [1, 1.0], 'ba']`,
  ],
  [
    `[['b', 'C', 'a'].sort |$a, $b| { compare($a, $b) }, sort([[2], [1, 3], [1]]), sort('cab'), ['bb', 'a'].max |$a, $b| { $b.length - $a.length }]`,
    `[['a', 'b', 'C'], [[1], [1, 3], [2]], 'abc', 'a']`,
  ],
  [
    `[['a', 'bb', 'c'].group_by |$x| { $x.length }, { 'a' => 1, 'b' => 2 }.partition |$k, $v| { $v > 1 }, ['a', 'A'].unique |$x| { $x.upcase }]`,
    `[{1 => ['a', 'c'], 2 => ['bb']}, [[['b', 2]], [['a', 1]]], ['a']]`,
  ],
  [
    `[index('añb', /b/), index({ 'k' => 1 }, 1), [1, 2].index |$x| { $x > 1 }, [1, 2, 3].step(2).map |$x| { $x }, 'ab'.map |$x| { $x }]`,
    `[2, 'k', 1, [1, 3], ['a', 'b']]`,
  ],
  [`[sprintf('%<a>05.1f %{b}', { 'a' => 2, 'b' => 'x' }), sprintf('%2$s %1$s', 'a', 'b')]`, `['002.0 x', 'b a']`],
  [
    `[String(1.5), String(['a', undef, { 1 => "\\n" }]), String(255, '%#06x'), String(true, '%Y'), String('a::b', '%C'), String([1], '%(a')]`,
    `['1.500000', '[\\'a\\', undef, {1 => "\\n"}]', '0x00ff', 'Yes', 'A::B', '(1)']`,
  ],
  [
    `[Integer('-0x10', 16, true), Integer(true), Float('1e3'), Numeric('010'), Boolean(0.0), Array({ 'a' => 1 }), Hash(['a', 1]), '1'.convert_to(Optional[Integer])]`,
    `[16, 1, 1000.0, 8, false, [['a', 1]], {'a' => 1}, 1]`,
  ],
  [
    `[type('a') =~ Type[String], type([1]) =~ Type[Hash], 1.is_a(Numeric), { 'a' => 1, 'b' => undef }['a', 'b', 'c']]`,
    `[true, false, true, [1]]`,
  ],
  [`Integer[0, 5].new('3')`, `3`],
  [
    `[upcase({ 'k' => ['é', 1] }), strip([' a ']), swapcase('aB'), squeeze('aabb', 'a'), unix2dos("a\\n")]`,
    `[{'K' => ['É', 1]}, ['a'], 'Ab', 'abb', 'a\r\n']`,
  ],
  [
    `[{ 'a' => 2, 'b' => 1 }.stdlib::sort_by |$pair| { $pair[1] }, ['a', 'b'].stdlib::merge |$all, $x| { { $x => $all.length } }]`,
    `[{'b' => 1, 'a' => 2}, {'a' => 0, 'b' => 1}]`,
  ],
  [
    `[9007199254740993 + 2, 0x7FFFFFFFFFFFFFFF / -2, 9007199254740993 > 9007199254740992]`,
    `[9007199254740995, -4611686018427387904, true]`,
  ],
  [
    `[1e15, 0.00001, /a/, File['/a'], Class['a::b']].map |$it| { "\${it}" }`,
    `['1.0e+15', '1.0e-05', '/a/', 'File[\\'/a\\']', 'Class[a::b]']`,
  ],
  [
    `[[1] + { 'a' => 2 }, { 'a' => 1 } + [['b', 2]], [1].map |*$all| { $all }, -(0.0), Integer.new('5') |$n| { $n + 1 }]`,
    `[[1, ['a', 2]], {'a' => 1, 'b' => 2}, [[0, 1]], -0.0, 6]`,
  ],
  [
    `[Hash(Array({ 'a' => { 'b' => 1 } }.tree_each({ 'include_containers' => false })), 'tree'), [[1]].tree_each.map |$it| { $it[0] }]`,
    `[{'a' => {'b' => 1}}, [[], [0], [0, 0]]]`,
  ],
  [
    `[lookup({ 'name' => 'a', 'override' => { 'a' => 1 } }), lookup(['x', 'y'], { 'default_values_hash' => { 'y' => 3 } })]`,
    `[1, 3]`,
  ],
  [
    `["\${Deferred('f', [1])}", "\${Array[Integer[1]]}", { 'a' => 1 } =~ Struct[{ 'a' => Integer, Optional['b'] => String }], 'A1' =~ /\\p{Upper}[\\S]/]`,
    `['Deferred({\\'name\\' => \\'f\\', \\'arguments\\' => [1]})', 'Array[Integer[1]]', true, true]`,
  ],
  [
    `[SemVer('1.2.3') < SemVer('1.10.0'), SemVer('1.2.3') =~ SemVerRange('>=1.0.0 <2.0.0'), '2.0.0' in SemVerRange('1.x'), "\${SemVer('1.2.3')}", String(Binary('é', '%s')), String(Binary('aGk='), '%s')]`,
    `[true, true, false, '1.2.3', 'w6k=', 'hi']`,
  ],
];
