import fc from 'fast-check';
import { expect, test } from 'vitest';
import { erbSyntaxError, erbTagsIn } from './erb.ts';

// Each verdict is that of Ruby 3.1 on the program that its ERB makes.

test.each([
  'no tags',
  '<%% if a %>',
  '<%# if a %>',
  'a <% never closed',
  '<% if @a -%>\n<%= @a %>\n  <%- end -%>\n',
  '<% case @a -%>\r\n<% when 1 -%>\r\nb\r\n<% end -%>\r\n',
  '<% @a.each do |b| # a remark\n next if b %><%= b %><% end %>',
  '<% # a remark %>\n<%= "100%%>" %>',
  '<%= @a.\n  join %>',
  '<% if @a && -%>\n<%= @b %><% end -%>\n',
  '<%= <<~TEXT\n  a\nTEXT\n%>',
  '<% def name(a) = a %><% return if @a %>',
  '<% é = 1 %>ü<%= é %>',
])('%j is taken', (template) => {
  expect(erbSyntaxError(template)).toBeUndefined();
});

test.each([
  ['a\n<% if @a %>\nb\n', 'if', 'expected an `end`'],
  ['é\n<% é = "ü" %><% end %>', 'end', "unexpected 'end'"],
  ['<% @a.each |b| %>\n<% end %>', ' @a.each |b| ', 'not complete'],
  ['<% case @a %>\n<% when 1 %><% end %>', 'case', 'expected a `when`'],
  ['<% if @a # a remark %>b<% end %>', 'if', 'expected an `end`'],
  ['<%= @a # a remark %>', ' @a # a remark ', 'not complete'],
  ['<%= @a %>\n<%= @b, @c %>', ' @b, @c ', 'one expression'],
  ['<%= @a =~ /^)b/ %>', '/^)b/', 'in this regex'],
  ['<%- | Integer $port | -%>\n', '|', "unexpected '|'"],
])('%j is refused', (template, place, words) => {
  const { start, end, message } = erbSyntaxError(template);
  expect([template.slice(start, end), message]).toEqual([place, expect.stringContaining(words)]);
});

test('deep nesting is taken or unknown, and harms no later template', () => {
  const nested = (depth) => `${'<% if @a %>\n'.repeat(depth)}${'<% end %>\n'.repeat(depth)}`;
  expect(erbSyntaxError(nested(25))).toBeUndefined();
  for (let depth = 26; depth < 150; depth += 3) {
    expect([undefined, 'unknown']).toContain(erbSyntaxError(nested(depth)));
    expect(erbSyntaxError('<% if @a %>').message).toContain('expected an `end`');
  }
  expect(erbSyntaxError(nested(20_000))).toBe('unknown');
});

test('any text gives tags and a fault that lie within it', () => {
  const pieces = [
    '<%',
    '<%=',
    '<%-',
    '<%#',
    '<%%',
    '%>',
    '-%>',
    '%%>',
    '\n',
    '\r\n',
    ' ',
    'if a',
    'end',
    '"',
    'é',
    '#',
  ];
  const template = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((it) => it.join(''));
  fc.assert(
    fc.property(template, (text) => {
      for (const tag of erbTagsIn(text)) expect(text.slice(tag.start, tag.end)).toBe(tag.text);
      const { start = 0, end = 0 } = erbSyntaxError(text) ?? {};
      expect(start >= 0 && start <= end && end <= text.length).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
