// Random code is evaluated twice: with functions that pplint cannot see into, and with the same functions written in
// Puppet, which makes everything known. What an edit does to the second must be told of the first.
import { createCatalogs } from '@pplint/catalog';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analysisOf, briefly, diffOf, HIERA, rubyFunction } from './test-support/compare.ts';

const RUNS = Number(process.env.FUZZ_ROUNDS ?? 60);
const SEED = Number(process.env.FUZZ_SEED ?? 16);

const one = (...options: string[]) => fc.constantFrom(...options);
const code = (strings: TemplateStringsArray, ...parts: fc.Arbitrary<unknown>[]): fc.Arbitrary<string> =>
  fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));

const word = one("'a'", "'b'", "'c'");

const { text, condition, list } = fc.letrec<{ text: string; condition: string; list: string }>((tie) => {
  const depth = { maxDepth: 3, depthIdentifier: 'expression' };
  const [t, c, l] = [tie('text'), tie('condition'), tie('list')];
  return {
    text: fc.oneof(
      depth,
      fc.oneof(word, one('$first', '$second', '$given', '$::top'), code`m::next(${word})`),
      code`m::next(${t})`,
      code`m::wrap(${t})`,
      code`m::early(${t})`,
      code`"\${${code`m::next(${t})`}}\${m::wrap(${t})}"`,
      code`(${t} ? { ${word} => ${t}, default => ${t} })`,
      code`(if ${c} { ${t} } else { ${t} })`,
      code`(if ${t} =~ ${one('/(a|b)/', '/(.)$/')} { "m\${1}" } else { ${word} })`,
      code`${one('upcase', 'downcase')}(${t})`,
      code`pick(${t}, ${word})`,
      code`join(${l}, ${word})`,
      code`${l}.reduce(${word}) |$sum, $item| { "\${sum}\${item}\${m::wrap(${t})}" }`,
      code`pick({ 'a' => ${t}, 'b' => ${t} }[${t}], 'none')`,
      code`lookup(${one("'key_a'", "'key_b'", '"key_${m::next($first)}"', 'm::next($second)')}, undef, undef, ${t})`,
      code`epp('m/t.epp', { 'p' => ${t} })`,
      one("template('m/t.erb')", "inline_template('<%= @given.crypt(@top) %>')"),
    ),
    condition: fc.oneof(
      depth,
      code`m::holds(${word})`,
      code`m::holds(${t})`,
      code`${t} ${one('==', '!=', '<')} ${t}`,
      code`${t} in ${l}`,
      code`!(${c})`,
      code`(${c}) ${one('and', 'or')} (${c})`,
      code`${l}.any |$item| { $item == ${t} }`,
    ),
    list: fc.oneof(
      depth,
      code`m::items(${word})`,
      code`m::items(${t})`,
      code`[${t}, ${t}]`,
      code`(${l} + ${l})`,
      code`${l}.map |$item| { "\${item}\${m::wrap(${t})}" }`,
      code`${l}.map |$item| { if $item == ${word} { next(${t}) } $item }`,
      code`${l}.filter |$item| { $item != ${t} }`,
    ),
  };
});

/** `#` stands for the number of the statement, by which its resources are told from the others. */
const statement = fc.oneof(
  code`notify { 'r#': message => ${text} }`,
  code`notify { 'r#': message => ${list} }`,
  code`notify { "r# \${m::wrap(${text})}": }`,
  code`if ${condition} { notify { 'r#': } }`,
  code`case ${text} { ${word}: { notify { 'r# x': } } default: { notify { 'r# y': } } }`,
  code`${list}.each |$index, $item| { notify { "r# \${index}": message => "\${item}\${m::wrap(${text})}" } }`,
  code`m::d { 'r#': p => ${text} }`,
  code`m::d { 'r#': p => m::maybe(${text}) }`,
  code`m::d { 'r#': * => m::table('p', ${text}) }`,
  code`notify { 'r#': * => m::table('message', ${text}) }`,
  code`create_resources('notify', { 'r#' => m::table('message', ${text}) }, { 'tag' => ${word} })`,
  code`@notify { 'r#': message => ${text} } Notify <| title == 'r#' and message == ${text} |>`,
);

const site = fc.tuple(word, word, fc.array(statement, { minLength: 1, maxLength: 3 })).map(([first, second, all]) => ({
  'hiera.yaml': HIERA,
  'data/common.yaml': "key_a: 'b'\nkey_b: \"%{lookup('key_c')}\"\nkey_c: 'a'\na: 'c'\nm::given: 'b'\n",
  'data/nodes/n.example.com.yaml': "b: 'a'\n",
  'manifests/site.pp': "$top = m::next('c')\nnode 'n.example.com' { include m }\n",
  'site/m/manifests/init.pp': `class m (String $given) {
$first = ${first}
$second = m::next(${second})
${all.map((it, index) => it.replaceAll('#', String(index))).join('\n')}
}`,
  'site/m/manifests/d.pp': 'define m::d ($p = \'a\') { notify { "${title} inner": message => $p } }',
  'site/m/functions/wrap.pp': "function m::wrap(String $x) { join([$x, 'a'], '') }",
  'site/m/functions/early.pp': "function m::early($x) { if m::holds($x) { return('b') } 'c' }",
  'site/m/templates/t.epp': "<%- | $p | -%><%= m::next($p) %> 'a' <% if m::holds($::top) { %>'b'<% } %>",
  'site/m/templates/t.erb': "<% @second.chars.each do |c| %><%= c %><%= @first %> 'b'<% end %>",
}));

const IN_PUPPET = {
  next: "($x) { $x ? { 'a' => 'b', 'b' => 'c', default => 'a' } }",
  holds: '($x) { $x =~ /^[am]/ }',
  maybe: "($x) { if $x == 'b' { $x } }",
  items: "($x) { if $x == 'c' { [] } else { [$x, 'b'] } }",
  table: '($key, $x) { ({ $key => $x }) }',
};
const functions = (write: (name: string, body: string) => [string, string]) =>
  Object.fromEntries(Object.entries(IN_PUPPET).map(([name, body]) => write(name, body)));
const SEEN = functions((name, body) => [`site/m/functions/${name}.pp`, `function m::${name}${body}`]);
const UNSEEN = functions((name) => [`site/m/lib/puppet/functions/m/${name}.rb`, rubyFunction(name)]);

const SWAPS = [
  ["'a'", "'b'", "'c'"],
  [' == ', ' != '],
  [' and ', ' or '],
  ['upcase', 'downcase'],
  ['m::next', 'm::early'],
  ['$first)', '$second)'],
  ['/(a|b)/', '/(.)$/'],
];

/** Every site that differs in one word. */
function editsOf(files: Record<string, string>) {
  return Object.entries(files).flatMap(([path, content]) =>
    SWAPS.flatMap((words) =>
      words.flatMap((from, index) =>
        content
          .split(from)
          .slice(1)
          .map((_, at) => {
            const parts = content.split(from);
            const to = words[(index + 1) % words.length];
            return { [path]: parts.slice(0, at + 1).join(from) + to + parts.slice(at + 1).join(from) };
          }),
      ),
    ),
  );
}

/** By the number of each statement, its resources; undefined for a statement of which something is not known. */
function trueCatalog(files: Record<string, string>) {
  const catalogs = createCatalogs(analysisOf({ ...files, ...SEEN }));
  const catalog = catalogs.evaluate(catalogs.findEntryPoint('n.example.com'));
  const notices = catalog.resources.filter(({ type, form }) => type === 'notify' && form === 'regular');
  const hasFault = (['operation', 'arguments', 'parameterType', 'duplicate'] as const).some(
    (kind) => catalog.faults(kind).length > 0,
  );
  return [0, 1, 2].map((index) => {
    const own = notices.filter(({ title }) => title.startsWith(`r${index}`));
    const rows = own.map(({ title, attributes }) => [
      title,
      ...Array.from(attributes, ([name, it]) => [name, it.value]),
    ]);
    const isKnown = own.every(
      (it) => it.certain && it.titleKnown && [...it.attributes.values()].every(({ value }) => value !== undefined),
    );
    return isKnown && !hasFault && catalog.failures.length === 0 ? JSON.stringify(rows) : undefined;
  });
}

test(
  'an edit that changes a resource is told, and one that is told as certain changes it',
  { timeout: 3_600_000 },
  () => {
    const tally = { real: 0, doubted: 0 };
    const property = fc.property(site, fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), (files, picks) => {
      const edits = editsOf(files);
      const before = trueCatalog(files);
      for (const edit of picks.map((pick) => edits[pick % edits.length]!)) {
        const after = trueCatalog({ ...files, ...edit });
        const { changes } = diffOf({ ...files, ...UNSEEN }, edit);
        before.forEach((old, index) => {
          if (old === undefined || after[index] === undefined) return;
          const told = changes.filter(({ reference }) => reference.includes(`r${index}`));
          const isReal = old !== after[index];
          if (isReal) expect(told, JSON.stringify(edit)).not.toEqual([]);
          else
            expect(
              told.filter(({ certain }) => certain),
              JSON.stringify(edit),
            ).toEqual([]);
          tally.real += Number(isReal);
          tally.doubted += Number(isReal && told.every(({ doubt }) => doubt));
        });
      }
    });
    fc.assert(property, { numRuns: RUNS, seed: SEED });
    expect(tally.doubted).toBeGreaterThan(RUNS / 6);
    expect(tally.real).toBeGreaterThan(tally.doubted);
  },
);

test('renamed variables, comments and moved code change nothing, known or not', { timeout: 3_600_000 }, () => {
  const property = fc.property(site, (files) => {
    const renamed = (content: string) => content.replaceAll(/(?<=[$@]\{?)(first|second|item|sum|x)\b/g, 'the_$1');
    const [head, first, second, ...statements] = renamed(files['site/m/manifests/init.pp']).split('\n');
    const edits = {
      ...Object.fromEntries(Object.entries(files).map(([path, content]) => [path, renamed(content)])),
      'site/m/manifests/init.pp': `# Split.\n${head} class { 'm::part': given => $given } }`,
      'site/m/manifests/part.pp': [
        'class m::part ($given) {',
        second,
        first,
        ...statements.slice(0, -1).reverse(),
        '}',
      ].join('\n\n'),
    };
    expect(briefly(diffOf({ ...files, ...UNSEEN }, edits))).toEqual([]);
  });
  fc.assert(property, { numRuns: RUNS, seed: SEED });
});
