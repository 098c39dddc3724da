import { describe, expect, test } from 'vitest';
import { evaluated } from '../test-support/templates.ts';

describe('a Ruby function', () => {
  const modern = (body) => ({
    'lib/puppet/functions/app/f.rb': `Puppet::Functions.create_function(:'app::f') do\n${body}\nend`,
  });
  const legacy = (body, type = ':type => :rvalue') => ({
    'lib/puppet/parser/functions/old.rb': `module Puppet::Parser::Functions\nnewfunction(:old, ${type}) do |args|\n${body}\nend\nend`,
  });
  const OVERLOADED = modern(`
    dispatch(:of_text) { param 'String', :text }
    dispatch(:of_list) { param 'Array', :list; optional_param 'String', :glue }
    MARK = '!'
    def of_text(text)
      raise Puppet::ParseError, _('no blank text') if text.empty?
      text + MARK
    end
    def of_list(list, glue = ',') = call_function('upcase', list.map { |it| of_text(it) }.join(glue))`);

  test.each([
    [`app::f('a')`, OVERLOADED, 'a!'],
    [`app::f(['a', 'b'])`, OVERLOADED, 'A!,B!'],
    [`app::f(['a', 'b'], '')`, OVERLOADED, 'A!B!'],
    [
      `$h = { 'a' => 1 }\n[app::f($h), $h]`,
      modern(`def f(h) = h.dup.tap { |it| it['b'] = 2 }`),
      [{ a: 1, b: 2 }, { a: 1 }],
    ],
    [`old('<%= @fqdn %>') =~ String`, legacy(`function_inline_template(args)`), true],
    [`$port = 80\nold(undef, [undef])`, legacy(`return [args, lookupvar('port')]`), [['', [null]], 80]],
  ])('%s gives its value', (code, files, value) => {
    expect(evaluated(code, files)).toMatchObject({ value, faults: [] });
  });

  test('an error that it raises is a fault of the call', () => {
    expect(evaluated(`app::f('')`, OVERLOADED).faults).toMatchObject([
      {
        kind: 'arguments',
        proven: true,
        message: 'app::f() raises an error: no blank text',
        at: { path: expect.stringMatching(/init\.pp$/) },
      },
    ]);
  });

  test.each([
    [`app::f($facts['kernel'])`, OVERLOADED],
    [`app::f('/a')`, modern(`def f(path) = File.read(path)`)],
    [`app::f(1)`, modern(`def f(n)\nraise 'no' if Time.now.monday?\nn\nend`)],
    [`app::f(1)`, modern(`def f(n) = (@count ||= 0) + n`)],
    [`app::f(1)`, modern(`def f(n) = loop { n += 1 }`)],
    [
      `old(1)`,
      {
        'lib/puppet/parser/functions/old.rb': `base = 1\nPuppet::Parser::Functions.newfunction(:old, type: :rvalue) { |args| base }`,
      },
    ],
  ])('case %# is unknown', (code, files) => {
    expect(evaluated(code, files)).toMatchObject({ value: undefined, faults: [] });
  });
});

describe("a module's resource type", () => {
  function edgesOf(ruby, attributes = '') {
    const code = `file { ['/a', '/b', '/t']: }\nservice { 'a': }\nsetting { '/t': ${attributes} }\n1`;
    const { catalog } = evaluated(code, { 'lib/puppet/type/setting.rb': ruby });
    return catalog.edges.map(({ from, to }) => `${from.type} ${from.title} > ${to.type} ${to.title}`);
  }
  const classic = (body) => `Puppet::Type.newtype(:setting) do\nnewparam(:key) { isnamevar }\n${body}\nend`;

  test.each([
    [classic(`autorequire(:file) { ['/a', '/none', nil] }`), '', ['file /a > setting /t']],
    [classic(`autonotify(:service) { 'a' }`), '', ['setting /t > service a']],
    [classic(`autobefore(:file) { self[:name] }`), '', ['setting /t > file /t']],
    [classic(`newparam(:path)\nautosubscribe(:file) { self[:path] }`), `path => '/b'`, ['file /b > setting /t']],
    [
      classic(`newparam(:path) { defaultto '/a' }\nautorequire(:file) { @parameters[:path].value }`),
      '',
      ['file /a > setting /t'],
    ],
    [classic(`autorequire(:file) { '/a' }\nautorequire(:file) { '/b' }`), '', ['file /b > setting /t']],
    [
      classic(`%i[file service].each { |type| autorequire(type) { ['a', '/a'] } }`),
      '',
      ['file /a > setting /t', 'service a > setting /t'],
    ],
    [classic(`autorequire(:file) { '/a' }`), `before => File['/a']`, ['setting /t > file /a']],
    [classic(`newparam(:path) { munge { |it| '/a' } }\nautorequire(:file) { self[:path] }`), `path => '/b'`, []],
    [
      classic(`autorequire(:file) { catalog.resources.first }\nautorequire(:service) { 'a' }`),
      '',
      ['service a > setting /t'],
    ],
    [
      `Puppet::ResourceApi.register_type(name: 'setting', attributes: { name: { type: 'String', behaviour: :namevar }, path: { type: 'String' } }, autorequire: { file: '$path' }, autonotify: { service: 'a' })`,
      `path => '/b'`,
      ['file /b > setting /t', 'setting /t > service a'],
    ],
  ])('case %# has its automatic relationships', (ruby, attributes, edges) => {
    expect(edgesOf(ruby, attributes)).toEqual(edges);
  });
});
