// Small random sites whose nodes share much code and differ in a little, as real ones do.
import fc from 'fast-check';

export const CLASSES = 5;
const DEFINES = 3;
export const NODES = ['a.example.com', 'b.example.com', 'c.example.org', 'd.example.org'];

const one = (...options: string[]) => fc.constantFrom(...options);
const index = (count: number) => fc.integer({ min: 0, max: count - 1 });

/** A template string of arbitraries. */
function code(strings: TemplateStringsArray, ...parts: fc.Arbitrary<unknown>[]): fc.Arbitrary<string> {
  return fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
}

const className = code`m::c${index(CLASSES)}`;
const word = one("'x'", "'y'", "'z'");
const variable = fc.oneof(
  one('$p', '$q', '$v', '$::top', '$title', '$zone', '$caller_module_name'),
  code`$${className}::${one('p', 'v')}`,
);
const unknown = one(
  "$facts['os']['family']",
  "$facts['kind']",
  "$trusted['certname']",
  "$facts['networking']['domain']",
  'fqdn_rand(3)',
  "lookup('key', undef, undef, 'y')",
  "lookup('list', undef, 'unique', [])",
  "lookup('table', undef, 'deep', {})",
);
const atom = fc.oneof(word, word, variable, unknown, one('undef', 'true', 'false', "'Debian'"));
const title = fc.oneof(word, code`"t\${${fc.oneof(variable, unknown)}}"`);
const reference = fc.oneof(code`Notify[${title}]`, code`Package[${word}]`, code`Class['${className}']`);

const test = fc.oneof(
  variable,
  code`${atom} == ${atom}`,
  code`${fc.oneof(variable, unknown)} in [${word}, 'Debian']`,
  code`"\${${unknown}}" =~ /^[ab]/`,
  code`defined(${reference})`,
  code`!defined('$${one('v', '::top', 'm::c0::v')}')`,
  code`m::is(${atom})`,
);
const value = fc.oneof(
  atom,
  atom,
  title,
  code`[${atom}, ${atom}]`,
  code`${atom} ? { ${word} => ${atom}, default => ${atom} }`,
  code`pick(${atom}, ${word})`,
  code`m::wrap(${atom})`,
  code`epp('m/t.epp', { 'p' => ${atom} })`,
);
const extra = fc.oneof(
  fc.constant(''),
  code`${one('require', 'before', 'notify')} => ${reference}`,
  code`tag => ${word}`,
  code`loglevel => ${one('info', 'loud', '$p')}`,
);

const { block } = fc.letrec<{ block: string; statement: string }>((tie) => ({
  block: fc.array(tie('statement'), { maxLength: 4 }).map((statements) => statements.join('\n')),
  statement: fc.oneof(
    { maxDepth: 2, depthIdentifier: 'statement' },
    { weight: 3, arbitrary: code`notify { ${title}: message => ${value}, ${extra} }` },
    { weight: 3, arbitrary: code`m::d${index(DEFINES)} { "\${title}${one('a', 'b')}": p => ${value}, ${extra} }` },
    { weight: 3, arbitrary: code`${one('include', 'include', 'contain', 'require')} ${className}` },
    { weight: 2, arbitrary: code`if ${test} {\n${tie('block')}\n} else {\n${tie('block')}\n}` },
    { weight: 2, arbitrary: code`$v = ${value}` },
    code`class { '${className}': p => ${value} }`,
    code`if ${test} { ${one("fail('no')", 'return()', 'include absent')} }`,
    code`case ${atom} { 'x', 'Debian': {\n${tie('block')}\n} default: { } }`,
    code`${fc.oneof(code`[${word}, ${atom}]`, unknown)}.each |$zone| {\n${tie('block')}\n}`,
    code`${one('', '@', '@@')}package { ${word}: ${extra} }`,
    code`ensure_resource('package', ${word}, {})`,
    code`create_resources('notify', lookup('table', undef, 'deep', {}))`,
    code`realize(Package[${word}])`,
    code`${one('Notify', 'Package')} { loglevel => ${one('err', 'debug')} }`,
    code`M::D${index(DEFINES)} { q => ${value} }`,
    code`${one('Notify', 'Package')} <| ${one('tag', 'title')} == ${word} |> { noop => true }`,
    code`M::D${index(DEFINES)} <| |> { q => ${atom} }`,
    code`${fc.oneof(reference, one('Package <| |>'))} -> ${reference}`,
    code`Notify[${word}] { withpath => true }`,
    code`m::declare(${word})`,
    code`tag(${word})`,
  ),
}));

const parameters = code`(${one('', 'String ', 'Optional[String] ')}$p${one('', " = 'x'", ' = undef', ' = $::top')}, $q = 'y')`;
const data = fc
  .subarray([
    'key: x',
    'key: "%{facts.kind}"',
    'list: [x, z]',
    'table: { x: { message: y } }',
    'm::c0::p: z',
    'm::c1::p: 1',
    'm::c2::q: "%{trusted.certname}"',
  ])
  .map((lines) => `${[...new Map(lines.map((line) => [line.split(': ')[0], line])).values()].join('\n')}\n`);

const FIXED = {
  Puppetfile: "mod 'example-absent', '1.0.0'\n",
  'hiera.yaml': `version: 5
hierarchy:
  - { name: node, path: 'nodes/%{trusted.certname}.yaml' }
  - { name: family, path: 'os/%{facts.os.family}.yaml' }
  - { name: zone, path: 'zone/%{zone}.yaml' }
  - { name: common, path: common.yaml }
`,
  'modules/m/functions/is.pp': "function m::is($a) { if $a == 'z' and $facts['kind'] { fail('z') } $a == $::top }",
  'modules/m/functions/wrap.pp': 'function m::wrap($a) { "<${a}${fqdn_rand(2)}>" }',
  'modules/m/functions/declare.pp': 'function m::declare($a) { unless defined(Notify[$a]) { notify { $a: } } }',
  'modules/m/templates/t.epp': '<%- | String $p | -%><%= $p %><%= $m::c1::q %>',
};

const exactly = <Item>(count: number, item: fc.Arbitrary<Item>) =>
  fc.array(item, { minLength: count, maxLength: count });

/** Files by their path in the repository. */
export const randomSite: fc.Arbitrary<Record<string, string>> = fc
  .record({
    top: fc.oneof(word, unknown),
    main: fc.option(block, { freq: 2, nil: '' }),
    nodes: exactly(NODES.length + 2, fc.tuple(fc.oneof(fc.constant(''), block), className)),
    classes: exactly(CLASSES, fc.tuple(parameters, fc.boolean(), block)),
    defines: exactly(DEFINES, fc.tuple(parameters, block)),
    data: exactly(4, data),
  })
  .map(({ top, main, nodes, classes, defines, data: [common, node, family, zone] }) => {
    const names = [...NODES.map((name) => `'${name}'`), '/^web/', 'default'];
    const bodies = nodes.map(([own, included], at) => `node ${names[at]} {\n${own}\ninclude ${included}, m::c0\n}\n`);
    // A defined type may declare only later ones, so that every site ends.
    const later = (body: string, at: number) =>
      body.replaceAll(/m::d(\d) /g, (all, other) => (other > at ? all : 'm::leaf '));
    return {
      ...FIXED,
      'manifests/site.pp': `$top = ${top}\n${main}\n${bodies.join('')}`,
      'modules/m/manifests/leaf.pp': 'define m::leaf ($p) { file { "/${title}": content => $p } }',
      ...Object.fromEntries(
        classes.map(([list, inherits, body], at) => [
          `modules/m/manifests/c${at}.pp`,
          `class m::c${at} ${list} ${inherits && at === 3 ? 'inherits m::c4' : ''} {\n${body}\n}\n`,
        ]),
      ),
      ...Object.fromEntries(
        defines.map(([list, body], at) => [
          `modules/m/manifests/d${at}.pp`,
          `define m::d${at} ${list} {\n${later(body, at)}\n}\n`,
        ]),
      ),
      'data/common.yaml': common,
      [`data/nodes/${NODES[1]}.yaml`]: node,
      'data/os/Debian.yaml': family,
      'data/zone/x.yaml': zone,
    };
  });
