import { expect, test } from 'vitest';
import { mutations, open, RUBY_PIECES, SITE } from '../test-support/repo.ts';

const inModule = (files) =>
  open({ ...SITE, ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`modules/m/${path}`, text])) });
const typeOf = (text, others = {}) => inModule({ 'lib/puppet/type/t.rb': text, ...others }).findResourceType('T').value;
const functionOf = (text) => inModule({ 'lib/puppet/functions/m/f.rb': text }).findRubyFunction('m::f').value;
const classic = (body) => `Puppet::Type.newtype(:t) do\n${body}\nend\n`;
const modern = (body) => `Puppet::Functions.create_function(:'m::f') do\n${body}\nend\n`;
const printed = ({ signatures }) =>
  signatures.map(({ parameters, block }) =>
    [...parameters.map((each) => `${each.dataType}${each.optional ? '?' : ''}${each.repeated ? '*' : ''}`), block].join(
      ' ',
    ),
  );

const TYPE = classic(`  @doc = <<-DOC
    Mentions newparam(:ghost) and end.
  DOC
  ensurable
  newparam(:path, :namevar => true) { desc "It's the #{'path'}" }
  newproperty :mode do
    newvalues(:a, 'b', %r{^\\d+/}i)
    aliasvalue :c, :a
    def insync?(is)
      return true if is =~ /end"/
      is.size / 2 == should.end
    end
  end
  newparam(:checked) do
    newvalues(true, false)
    validate { |value| value }
  end`);

test.each([TYPE, `\uFEFF${TYPE.replaceAll('\n', '\r\n')}`])('reads a classic type %#', (text) => {
  const { attributes, ...type } = typeOf(text);
  expect(type).toMatchObject({ open: false, namevars: ['path'], doc: 'Mentions newparam(:ghost) and end.' });
  expect([...attributes.keys()]).toEqual(['ensure', 'path', 'mode', 'checked', 'provider']);
  expect(attributes.get('mode').values).toEqual({
    literals: ['a', 'b', 'c'],
    patterns: ['(?i:^\\d+/)'],
    exhaustive: true,
  });
  expect(attributes.get('checked').values.exhaustive).toBe(false);
  const { start, end } = attributes.get('mode').location;
  expect(text.slice(start, end)).toBe(':mode');
});

test.each([
  classic('%w[a b].each { |name| newparam(name) }'),
  classic('extend Helpers'),
  classic('add_common_parameters'),
  classic('def self.valid_parameter?(name)\n  true\nend'),
  classic('newparam(:name) do'),
  'Naginator.create_nagios_type :t',
  "Puppet::ResourceApi.register_type(name: 't', attributes: COMMON.merge(a: {}))",
  "Puppet::ResourceApi.register_type(name: 't', attributes: { **COMMON, a: {} })",
])('is open: %j', (text) => expect(typeOf(text).open).toBe(true));

test('reads a Resource API type', () => {
  const type = typeOf(
    "Puppet::ResourceApi.register_type(\n  name: 't',\n  attributes: {\n    id: { type: 'String', behaviour: :namevar },\n    size: {\n      type: 'Integer',\n      default: 1,\n    },\n  },\n)",
  );
  expect(type).toMatchObject({ open: false, namevars: ['id'] });
  expect(type.attributes.get('size')).toMatchObject({ dataType: 'Integer', defaultValue: '1', kind: 'property' });
});

test('a provider can add attributes, to a built-in type too', () => {
  const adds = (name) => `Puppet::Type.type(:${name}).newparam(:extra)`;
  expect(typeOf(classic(''), { 'lib/puppet/provider/t/p.rb': adds('t') }).attributes.has('extra')).toBe(true);
  expect(
    inModule({ 'lib/puppet/provider/user/p.rb': adds('user') })
      .findResourceType('user')
      .value.attributes.has('extra'),
  ).toBe(true);
});

const FUNCTION = modern(`  local_types do
    type 'Tree = Variant[Enum["Tree"], Array[Tree]]'
  end
  dispatch :a do
    scope_param
    param 'Tree', :tree
    optional_param('Hash[String, ' \\
      'Any]', :options)
    optional_block_param
  end
  dispatch(:b) { required_repeated_param 'Integer', :numbers }`);

test.each([
  [FUNCTION, ['Variant[Enum["Tree"], Array[Any]] Hash[String, Any]? optional', 'Integer* none'], false],
  [modern('def f(a, b = [1, 2], *rest)\nend'), ['Any Any? Any?* optional'], false],
  ['Puppet::Parser::Functions.newfunction(:f, :arity => -2) do |args|\nend', ['Any Any?* optional'], false],
  [modern('TYPES.each { |type| dispatch(:a) { param type, :x } }'), [], true],
])('reads the signatures of function %#', (text, signatures, isOpen) => {
  expect([printed(functionOf(text)), functionOf(text).open]).toEqual([signatures, isOpen]);
});

test.each([
  ["call_function('create_resources', 'package', list)", ['declaresResources']],
  ['function_include([name])', ['includesClasses']],
  ["scope['role'] = name", ['setsVariables']],
  ["list.include?('create_resources') # add_resource", []],
])('%s has the effects %j', (body, expected) => {
  const { effects } = functionOf(modern(`def f\n${body}\nend`));
  expect(Object.keys(effects).filter((name) => effects[name])).toEqual(expected);
});

test.each([
  ["call_function('include', 'role::' + name)", 'role::'],
  ['call_function(\'include\', "::acme::role::#{name}")', 'acme::role::'],
  ["# Once 'old::' + name\ncall_function('include', 'role::' + name)", 'role::'],
  ["call_function('include', 'role::web')", undefined],
  ["'role::' + name", undefined],
])('%j includes by the prefix %s', (body, expected) => {
  expect(functionOf(modern(`def f(name)\n${body}\nend`)).classPrefix).toBe(expected);
});

test('finds facts in Ruby and facts.d', () => {
  const project = inModule({
    'lib/facter/a.rb': "Facter.add(:network_zone) do\nend\n# Facter.add('gone')",
    'facts.d/b.txt': 'Rack=4\r\n',
    'facts.d/c.yaml': 'site: { id: 1 }',
    'facts.d/d.sh': 'echo "tier=1"',
  });
  const kinds = ['network_zone', 'gone', 'rack', 'site', 'tier', 'os', 'ipaddress_eth0'].map(
    (name) => project.findFact(name)?.kind,
  );
  expect(kinds).toEqual(['custom', undefined, 'external', 'external', 'external', 'core', 'legacy']);
});

test('knows what Puppet, Facter and Bolt ship', () => {
  const project = open(SITE);
  expect(project.findResourceType('exec').value).toMatchObject({
    namevars: ['command'],
    isomorphic: false,
    open: false,
  });
  expect(project.findResourceType('zfs').value.open).toBe(true);
  expect(project.findResourceType('pakage').status).toBe('missing');
  expect(printed(project.findRubyFunction('join').value)).toEqual(['Array String? none']);
  expect(project.findRubyFunction('out::message').value.plansOnly).toBe(true);
  expect(project.findRubyDataType('semver').value.name).toBe('SemVer');
  expect(project.findFact('osfamily').modernPath).toEqual(['os', 'family']);
});

test('any text gives a plugin', () => {
  const extremes = [
    '('.repeat(50_000),
    'do '.repeat(20_000),
    '"#{'.repeat(20_000),
    '<<A\n'.repeat(20_000),
    `newparam(${"'a' + ".repeat(20_000)}1)`,
  ];
  for (const text of [...mutations(TYPE, RUBY_PIECES, 250), ...extremes]) expect(typeOf(text).name, text).toBe('t');
  for (const text of [...mutations(FUNCTION, RUBY_PIECES, 250), ...extremes])
    expect(functionOf(text).name, text).toBe('m::f');
});
