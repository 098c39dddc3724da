import { expect, test } from 'vitest';
import { completion } from '../completion/index.ts';
import { definition } from '../definition.ts';
import { hover } from '../hover.ts';
import { highlights, references } from '../references.ts';
import { rename } from '../rename/index.ts';
import { open } from '../test-support/cursor.ts';

const INIT = 'site/app/manifests/init.pp';
const OTHER = 'site/app/manifests/other.pp';
const A = 'site/app/templates/a.erb';
const B = 'site/app/templates/b.erb';
const RENDER = "notice(template('app/a.erb'))";
const app = (body = RENDER, parameters = '$size = 1') => `class app (${parameters}) {\n${body}\n}`;
const other = (parameters, body = RENDER) => ({ [OTHER]: `define app::other (${parameters}) {\n${body}\n}` });
const AT_SIZE = { [INIT]: app(RENDER, '$si‸ze = 1') };

async function ask(feature, example, ...more) {
  const opened = await open({ [INIT]: app(), ...example });
  return { ...opened, answer: feature(opened.session, opened.path, opened.offset, ...more) };
}

test.each([
  [{ [A]: '<%= @si‸ze %>' }, ['init.pp:1 $size']],
  [{ [A]: '<%= ‸@size %>' }, ['init.pp:1 $size']],
  [{ [A]: '<%= "#{scope.lookupvar("si‸ze")}" %>' }, ['init.pp:1 $size']],
  [{ [A]: '<% if @si‸ze %>' }, ['init.pp:1 $size']],
  [{ [A]: '<%= @si‸ze %>', ...other('$size') }, ['init.pp:1 $size', 'other.pp:1 $size']],
  [{ [A]: '<%= @si‸ze %>', [INIT]: app(`[1].each |$size| { ${RENDER} }`) }, ['init.pp:2 $size']],
  [{ [A]: '<%= @la‸te %>', [INIT]: app(`${RENDER} $late = 1`) }, []],
  [
    { [A]: '<%= @si‸ze %>', [INIT]: app('notice(template($t))', '$size, $t = "${module_name}/a.erb"') },
    ['init.pp:1 $size'],
  ],
  [{ [A]: '<%= @si‸ze %>', [INIT]: app('notice(template($t))', '$size, $t') }, ['init.pp:1 $size']],
  [{ [A]: "<%= scope.call_function('template', ['app/b.erb']) %>", [B]: '<%= @si‸ze %>' }, ['init.pp:1 $size']],
  [{ [B]: "<%= scope['::app::si‸ze'] %>" }, ['init.pp:1 $size']],
  [{ [B]: "<%= scope['::a‸pp::size'] %>" }, ['init.pp:1 app']],
  [{ [B]: "<%= scope['::si‸te'] %>", 'manifests/site.pp': '$site = 1' }, ['site.pp:1 $site']],
  [{ [INIT]: app('notice(inline_template("\\t<%= @si‸ze %>"))') }, ['init.pp:1 $size']],
  [{ [A]: 'root@si‸ze <%= @size %>' }, undefined],
  [{ [A]: '<% # @si‸ze\n%>' }, undefined],
])('the definition from %j', async (example, expected) => {
  const { answer, show } = await ask(definition, example);
  expect(answer?.locations.map(show)).toEqual(expected);
});

test('references lead both ways, and to no template of another scope', async () => {
  const files = {
    ...other('$size', "notice(template('app/b.erb'))"),
    [A]: "<%= @size %>\n<%= has_variable?('size') %>",
    [B]: "<%= @size %>\n<%= scope['app::size'] %>",
  };
  const expected = ['a.erb:1 size', 'a.erb:2 size', 'b.erb:2 size', 'init.pp:1 size'];
  for (const cursor of [AT_SIZE, { [A]: files[A].replace('@s', '@s‸') }]) {
    const { answer, show } = await ask(references, { ...files, ...cursor });
    expect(answer.map(show).sort()).toEqual(expected);
  }
  const { answer, show } = await ask(highlights, { ...files, [A]: files[A].replace('@s', '@s‸') });
  expect(answer.map(show)).toEqual(expected.slice(0, 2));
});

test.each([
  [{ [A]: '<%= @si‸ze %>', ...other('String $size') }, /\$size = 1[^]*Parameter of app[^]*String \$size/],
  [{ [A]: "<%= @facts['os']['fam‸ily'] %>" }, /\$facts\['os'\]\['family'\]/],
  [{ [A]: '<%= @os‸family %>' }, /legacy fact/],
  [{ [A]: '<%= @ti‸tle %>' }, /\$title/],
])('hover on %j', async (example, expected) => expect((await ask(hover, example)).answer.markdown).toMatch(expected));

test.each([
  [{ [A]: '<%= @s‸' }, 'size'],
  [{ [A]: '<% if @a %>\n<%= "#{@‸}" %>' }, 'size'],
  [{ [A]: "<%= scope['si‸'] %>" }, 'size'],
  [{ [B]: "<%= scope.lookupvar('app::‸" }, 'app::size'],
  [{ [A]: "<%= @facts['os']['fam‸" }, 'family'],
  [{ [INIT]: app("notice(inline_template('<%= @si‸ %>'))") }, 'size'],
  [{ [A]: '<%= 1 %> @s‸' }, undefined],
  [{ [A]: '<%# @s‸ %>' }, undefined],
])('completion in %j begins with %s', async (example, expected) => {
  expect((await ask(completion, example)).answer?.items[0].name).toBe(expected);
});

test.each([
  [
    { ...AT_SIZE, [A]: `@size <%= @size %><% @size ||= scope['size'] + scope["::app::size"] + size2 # @size\n%>` },
    { [A]: `@size <%= @n %><% @n ||= scope['n'] + scope["::app::n"] + size2 # @size\n%>` },
  ],
  [{ [A]: '<%= @si‸ze %>' }, { [A]: '<%= @n %>', [INIT]: app(RENDER, '$n = 1') }],
  [{ ...AT_SIZE, [A]: '<%= @size %>', ...other('$unrelated') }, { [A]: '<%= @n %>' }],
  [{ ...AT_SIZE, [A]: "<%= scope.function_template(['app/b.erb']) %>", [B]: '<%= @size %>' }, { [B]: '<%= @n %>' }],
  [
    { ...AT_SIZE, [OTHER]: "class app::other inherits app { notice(template('app/b.erb')) }", [B]: '<%= @size %>' },
    { [B]: '<%= @n %>' },
  ],
  [
    { 'manifests/site.pp': '$le‸vel = 1', [A]: '<%= @level %>', [B]: "<%= scope['::level'] %>" },
    { [A]: '<%= @n %>', [B]: "<%= scope['::n'] %>" },
  ],
  [
    { [INIT]: app('$‸a = 1 notice(inline_template(@(E)))\n <%= @a %>\n |E') },
    { [INIT]: app('$n = 1 notice(inline_template(@(E)))\n <%= @n %>\n |E') },
  ],
  [
    { [INIT]: app("$t = '<%= @‸a %>' $a = 1 notice(inline_template($t))") },
    { [INIT]: app("$t = '<%= @n %>' $n = 1 notice(inline_template($t))") },
  ],
])('a rename edits the templates (%#)', async (example, expected) => {
  const { answer, apply } = await ask(rename, example, 'n');
  expect([apply(answer), answer.doubts]).toMatchObject([expected, []]);
});

test.each([
  [
    { [A]: '<%= @size %>', ...other('$size') },
    'a.erb is also rendered at site/app/manifests/other.pp:2, where @size is',
  ],
  [{ [A]: '<%= @size %>', ...other('$n') }, 'where @n is another variable'],
  [{ [A]: '<%= @size %><% @n = 1 %>' }, '@n already means something else in site/app/templates/a.erb'],
  [{ [A]: '<%= @n %>' }, '@n already means'],
  [
    { [INIT]: app(`$t = '<%= @size %>' $t.inline_template\n[1].each |$size| { inline_template($t) }`, '$si‸ze') },
    'is also rendered at',
  ],
  [{ [INIT]: app(RENDER, '$n'), 'manifests/site.pp': '$le‸vel = 1', [A]: '<%= @level %>' }, '@n already means'],
  [{ [INIT]: app('notice(template($t))', '$size, $t'), [A]: '<%= @si‸ze %>' }, 'cannot tell which code renders'],
  [{ [A]: '<%= @size %>', [INIT]: app(`[1].each |$n| { ${RENDER} }`, '$si‸ze') }, '@n already means'],
  [{ [A]: '<% if @size %>' }, 'Fix the syntax error in site/app/templates/a.erb'],
])('a rename is refused with %j', async (example, message) => {
  await expect(ask(rename, { ...AT_SIZE, ...example }, 'n')).rejects.toThrow(message);
});

test('a computed name stands for the templates that no other call names better', async () => {
  const { answer, apply } = await ask(
    rename,
    {
      [INIT]: app('notice(template("app/${kind}.erb"))', '$si‸ze'),
      ...other('$size'),
      [A]: '<%= @size %>',
      [B]: '<%= @size %>',
    },
    'n',
  );
  expect(Object.keys(apply(answer))).toEqual([INIT, B]);
});

test.each([
  [{ [B]: '<%= @size %>' }, ['b.erb:1 size (an ERB template that may read it)']],
  [{ [A]: '<%= scope[name] %>' }, ['a.erb:1 scope[name] (a computed name in ERB)']],
  [
    { [INIT]: app('notice(template($kind))', '$si‸ze'), [A]: '<%= @size %>' },
    ['a.erb:1 size (an ERB template that may read it)', 'init.pp:2 $kind (a template with a computed name)'],
  ],
  [
    { [A]: '<%= @size %>', ...other('$size', 'notice(template("app/${title}.erb"))') },
    ['other.pp:2 template("app/${title}.erb") (may render site/app/templates/a.erb too)'],
  ],
])('a rename names what it cannot be sure of (%#)', async (example, expected) => {
  const { answer, show } = await ask(rename, { ...AT_SIZE, ...example }, 'n');
  expect(answer.doubts.map((doubt) => `${show(doubt)} (${doubt.reason})`)).toEqual(expected);
});
