import { describe, expect, test } from 'vitest';
import { completion } from '../completion/index.ts';
import { hover } from '../hover.ts';
import { withoutMarkdown } from '../markdown.ts';
import { signatureHelp } from '../signature-help.ts';
import { survey } from '../survey.ts';
import { type Example, inSite, open } from '../test-support/cursor.ts';
import { lenses, nodeCounts, nodesAt } from './nodes.ts';
import { renderTemplate } from './render.ts';
import { ValueSearch } from './values.ts';

const SERVER = 'site/web/manifests/server.pp';
const PROBE = 'site/web/manifests/probe.pp';

const NODES = {
  'manifests/site.pp': `$zone = 'dmz'
node 'a' { include role::web }
node 'b', 'c' { include role::web }
node /^db\\d+/ { $zone = 'inner' include web::probe }
node /^cache/ { $zone = 'inner' include web::probe }
`,
  [PROBE]: 'class web::probe {}\n',
  Puppetfile: '',
};

/** The code is that of a class which only the node `a` gets. */
const probe = (code: string, more = {}) => ({
  'manifests/site.pp': "node 'a' { include web::probe include role::web }\n",
  Puppetfile: '',
  [PROBE]: `class web::probe ${code}\n`,
  ...more,
});

async function surveyed(example: Example) {
  const opened = await open(example);
  for (const entryPoint of opened.session.census.entryPoints) opened.session.census.count(entryPoint);
  return opened;
}

const withoutLinks = (markdown: string) => markdown.replace(/\[([^\]]*)\]\(file:[^)]*\)/g, '$1');

function searchIn({ session, path, offset }) {
  return new ValueSearch(session, hover(session, path, offset)!.variable!);
}

async function values(example: Example) {
  const search = searchIn(await open(example));
  for (const _ of search.steps());
  return withoutLinks(search.describe());
}

describe('the values of a variable', () => {
  test('are grouped, the commonest first, each with its place in Hiera', async () => {
    expect(await values({ ...NODES, ...inSite(SERVER, "'listen' => $po‸rt") })).toBe(
      `**Values** for 3 nodes

- \`8080\`
  - \`b\` and \`c\`: from Hiera at data/common.yaml:1
- \`81\`
  - \`a\`: from Hiera at data/nodes/a.yaml:1`,
    );
  });

  test.each([
    ['a default', probe('($si‸ze = 3) {}'), '- `3`\n  - `a`: the default at site/web/manifests/probe.pp:1'],
    [
      'an assignment',
      probe("{\n$x = 'a'\nnotice($‸x) }"),
      "- `'a'`\n  - `a`: assigned at site/web/manifests/probe.pp:2",
    ],
    ['an argument', inSite(SERVER, '$mo‸de = '), "`'fast'`\n  - `a`: an argument at site/profile/manifests/web.pp:4"],
    ['a lookup', probe("{ $‸x = lookup('motd_text') }"), "`'hello'`\n  - `a`: from Hiera at data/common.yaml:2"],
    ['a lookup as a default', probe("($‸x = lookup('motd_text')) {}"), '`a`: from Hiera at data/common.yaml:2'],
    ["a lookup's default", probe("($‸x = lookup('none', undef, undef, 4)) {}"), '- `4`\n  - `a`: the default at'],
    [
      'what is made of a lookup',
      probe("{ $‸x = lookup('motd_text').upcase }"),
      "probe.pp:1, with Hiera's data/common.yaml:2",
    ],
    ['a loop', probe('{ [1, 2].each |$n| { $‸x = $n * 10 } }'), /`10`\n.*\n- `20`/],
    ["a lambda's parameter", probe("{ ['p'].each |$‸n| { notice($n) } }"), /- `'p'`\n {2}- `a`$/],
    ['a fact', probe("{ $‸x = $facts['kernel'] }"), "`$facts['kernel']` (not known)"],
    ['a text with a fact', probe('{ $‸x = "on ${facts[\'kernel\']}" }'), '`"on ${facts[\'kernel\']}"` (partly known)'],
    ['a dead branch', probe('{ if false { $‸x = 1 } }'), /^No value is assigned for `a`\.$/],
    ['a failing catalog', probe("{ $‸x = 1 fail('no') }"), /`1`[^]*The catalog fails or was cut short for `a`/],
    [
      'a long loop',
      probe('{ 30.each |$n| { $‸x = $n } }'),
      /10 other values for 1 node\n\nThere are more values for `a`/,
    ],
    [
      "a defined type's title",
      { 'site/web/manifests/vhost.pp': 'define web::vhost ($docroot) { notice($ti‸tle) }' },
      "`'shop'`",
    ],
    [
      "EPP's parameter",
      inSite('site/web/templates/web.conf.epp', '<%= $lis‸ten'),
      '`81`\n  - `a`: an argument at site/web/manifests/server.pp:11',
    ],
    ["ERB's variable", inSite('site/web/templates/banner.erb', '@po‸rt'), '`81`\n  - `a`: from Hiera'],
    ['a key in Hiera', inSite('data/nodes/a.yaml', 'server::po‸rt'), '`81`\n  - `a`: from Hiera'],
    ["another class's variable", inSite('site/profile/manifests/web.pp', '$web::server::po‸rt'), '`81`'],
    ["a function's variable", inSite('site/web/functions/double.pp', '$num‸ber * 2'), '`81`'],
    [
      'a class that no node gets',
      { [PROBE]: 'class web::probe ($‸x = 5) {}' },
      /by itself[^]*`5`\n {2}- `web::probe`: the default/,
    ],
  ])('%s', async (_, example, expected) => {
    expect(await values(example)).toMatch(expected);
  });

  test('go by roles where the nodes are many', async () => {
    const site = { 'manifests/site.pp': "node 'b', 'c', 'd', 'e' { include role::web }\n" };
    expect(await values({ ...site, ...inSite(SERVER, '$po‸rt = 80') })).toContain(
      '`8080`\n  - 4 nodes of `role::web`: from',
    );
  });

  test('each branch has its condition and its own line', async () => {
    const code = "{\nif $facts['kernel'] == 'Linux' {\n$x = 1\n} else {\n$x = 2\n}\nnotice($‸x) }";
    const text = await values(probe(code));
    expect(text).toMatch(/`1`\n {2}- `a`, when `\$facts\['kernel'\] is 'Linux'`: assigned at \S+:3/);
    expect(text).toMatch(/`2`\n {2}- `a`, when `\$facts\['kernel'\] is not 'Linux'`: assigned at \S+:5/);
  });

  test('a merged value names each file', async () => {
    const data = { 'data/common.yaml': 'list: [x]\n', 'data/nodes/a.yaml': '# own\nlist: [y]\n' };
    expect(await values(probe("{ $‸x = lookup('list', Array, 'unique') }", data))).toMatch(
      /`\['y', 'x'\]`\n.*data\/nodes\/a\.yaml:2 and data\/common\.yaml:1/,
    );
  });

  test('bodies that are shared between nodes still name the argument of each', async () => {
    const site = "node 'a' {\nclass { 'web::probe': x => 1 } }\nnode 'b' {\nclass { 'web::probe': x => 1 } }\n";
    expect(await values(probe('($‸x) {}', { 'manifests/site.pp': site }))).toContain(
      '  - `a`: an argument at manifests/site.pp:2\n  - `b`: an argument at manifests/site.pp:4',
    );
  });

  test("a node's variable hides that of the top scope", async () => {
    const text = await values({ ...NODES, [PROBE]: 'class web::probe { notice($zo‸ne) }' });
    expect(text).toMatch(/for 2 node patterns\n\n- `'inner'`/);
    expect(text).not.toContain('dmz');
    const site = NODES['manifests/site.pp'].replace('cache/ { $zone', 'cache/ { $zo‸ne');
    expect(await values({ ...NODES, 'manifests/site.pp': site })).toContain("`'inner'`");
  });

  test('an ENC gives variables too', async () => {
    const enc = { 'pplint.yaml': 'enc: enc\n', 'enc/a.yaml': 'parameters:\n  rack: r7\n' };
    expect(await values(probe('{ notice($::ra‸ck) }', enc))).toContain("`'r7'`\n  - `a`: from the ENC at enc/a.yaml:2");
  });

  test('what is not ready, and what cannot be seen, is said', async () => {
    const example = { ...NODES, ...inSite(SERVER, '$po‸rt = 80') };
    expect(searchIn(await open(example)).describe()).toMatch(/^Not evaluated yet.*3 nodes and 2 node patterns/);
    const search = searchIn(await surveyed(example));
    search.steps().next();
    expect(search.describe()).toMatch(/`81`[^]*Not ready yet for 2 nodes/);
    const unseen = { [PROBE]: 'class web::probe { include $facts["kind"] }' };
    expect(await values({ ...example, ...unseen })).toContain('2 node patterns may get it too');
  });

  test('an edit is followed', async () => {
    const opened = await surveyed(probe('($‸x = 1) {}'));
    for (const _ of searchIn(opened).steps());
    opened.editor.apply({ kind: 'text', path: '/repo/data/common.yaml', text: 'web::probe::x: 2\n' });
    const search = searchIn(opened);
    expect(search.describe()).not.toContain('`1`');
    for (const _ of search.steps());
    expect(search.describe()).toContain('`2`');
  });

  test('reach a client without Markdown as plain text', async () => {
    const search = searchIn(await open(probe("($‸x = '[a](file:b)') {}")));
    for (const _ of search.steps());
    expect(withoutMarkdown(search.describe())).toContain(
      "- '[a](file:b)'\n  - a: the default at site/web/manifests/probe.pp:1",
    );
  });

  test('text stays text', async () => {
    const text = await values(probe('{ $‸x = "``[a](b)\\n\\n# <b>" }'));
    expect(text).toContain("- ``` '``[a](b)⏎⏎# <b>' ```\n");
  });
});

describe('no secret is shown', () => {
  const data = { 'data/common.yaml': 'web::probe::password: Zq8hunter2\nusers: {al: {password: Zq8, uid: 7}}\n' };

  test.each([
    '($pass‸word) {}',
    "($api_tok‸en = 'Zq8hunter2') {}",
    '($password) { $‸x = "--login ${password}" }',
    '($password) { $‸x = $password.upcase }',
    "{ $‸x = lookup('users') }",
    "{ $pass‸words = ['Zq8'] }",
    "{ $‸x = Sensitive('Zq8other') }",
    "{ $s = Sensitive('Zq8other') $‸x = $s.unwrap }",
    '{ [\'Zq8other\'].each |$secret| { $‸x = "a ${secret}".upcase } }',
    "($password) { if $facts['kernel'] == $password { $‸x = 1 } }",
    "{ $y = 'Zq8other' $‸x = $y file { '/a': content => $x, show_diff => false } }",
  ])('%s', async (code) => {
    expect(await values(probe(code, data))).toMatch(/^(?![^]*Zq8)[^]*redacted/i);
  });

  test.each(["($pass‸word = 'Zq8hunter2') {}", "($password = 'Zq8hunter2') { include web::pro‸be }"])(
    'in the code and data that a hover quotes: %s',
    async (code) => {
      const { session, path, offset } = await open(probe(code, data));
      expect(hover(session, path, offset)!.markdown).toMatch(/^(?![^]*Zq8)[^]*\*{10}/);
    },
  );

  test.each([
    ['{ web::log‸in() }', hover],
    ['{ web::login(‸) }', signatureHelp],
    ["{ $password = 'Zq8hunter2' notice($pass‸) }", completion],
    ['{ notice($web::vault::‸) }', completion],
  ])('in a signature or a list of variables: %s', async (code, ask) => {
    const { session, path, offset } = await open(
      probe(code, {
        'site/web/functions/login.pp': "function web::login($password = 'Zq8hunter2') {}\n",
        'site/web/manifests/vault.pp': "class web::vault { $token = 'Zq8hunter2' $url = 'https://a/Zq8hunter2' }\n",
      }),
    );
    expect(JSON.stringify(ask(session, path, offset))).toMatch(/^(?![^]*Zq8)[^]*\*{10}/);
  });
});

describe('the nodes that get a class', () => {
  async function titles(example: Example) {
    const { session, path } = await surveyed(example);
    return lenses(session, path, nodeCounts(session, [path])).map(({ title }) => title);
  }

  test.each([
    [{ ...NODES, ...inSite(SERVER, 'class web‸') }, '3 nodes'],
    [{ ...NODES, ...inSite('site/web/manifests/vhost.pp', 'define web‸') }, '3 nodes'],
    [{ ...NODES, [PROBE]: 'class web::probe‸ {}' }, '2 node patterns'],
    [{ [PROBE]: 'class web::probe‸ {}' }, 'no known node'],
    [
      probe('‸{}', {
        'manifests/site.pp': `node 'a' { include role::web include web::probe }
node 'b' { if $facts['is_virtual'] { include web::probe } }
node 'c' { if $facts['is_virtual'] { include web::probe } else { include web::probe } }`,
      }),
      '2 nodes; maybe 1 node',
    ],
  ])('are counted (%#)', async (example, title) => {
    expect(await titles(example)).toEqual([title]);
  });

  test('a host with data counts only where its pattern lacks the class', async () => {
    const site = {
      'manifests/site.pp': "node /^web/ { include web::server lookup('more', Array, 'first', []).include }\n",
      'hiera.yaml': "version: 5\nhierarchy:\n  - {name: Hosts, path: 'hosts/%{facts.networking.hostname}.yaml'}\n",
      'data/hosts/web1.yaml': 'more: [web::probe]\n',
      'site/role/manifests/web.pp': 'class role::web {}\n',
      [PROBE]: 'class web::probe {}',
    };
    expect(await titles({ ...site, ...inSite(SERVER, 'class web‸') })).toEqual(['1 node pattern']);
    expect(await titles({ ...site, [PROBE]: 'class web::probe‸ {}' })).toEqual(['1 node']);
  });

  test('are listed with their places', async () => {
    const { session, path, offset, show } = await surveyed({ ...NODES, [PROBE]: 'class web::pro‸be {}' });
    const { nodes } = nodesAt(session, path, offset);
    expect(nodes.map(({ name, at }) => `${name} ${show(at).split(' ')[0]}`)).toEqual([
      '/^db\\d+/ site.pp:4',
      '/^cache/ site.pp:5',
    ]);
  });
});

describe('a rendered template', () => {
  const [ERB, EPP] = ['site/web/templates/t.erb', 'site/web/templates/t.epp'];

  async function rendered(example: Example, node = 'a') {
    const { session, path } = await open(example);
    return renderTemplate(session, path, node);
  }

  test('differs by node, and is offered for those that have it', async () => {
    const banner = { ...NODES, ...inSite('site/web/templates/banner.erb', 'On‸') };
    expect([await rendered(banner), await rendered(banner, 'c')]).toEqual(['On port 81\n', 'On port 8080\n']);
    expect(await rendered(banner, 'db7')).toBe('# pplint: db7 is not seen to render this template\n');
    const { session, path } = await surveyed({ ...NODES, ...inSite('site/web/templates/web.conf.epp', 'Listen‸') });
    expect(renderTemplate(session, path, 'a')).toBe('Listen 81 fast\n');
    expect(nodesAt(session, path, undefined).nodes.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  });

  test('a name without its ending, and a computed one, lead to the nodes', async () => {
    for (const name of ["'web/t'", '"web/${x}.epp"']) {
      const code = `class web::probe { $x = 't' notice(epp(${name})) }`;
      const { session, path } = await surveyed({ ...NODES, [PROBE]: code, [EPP]: '‸' });
      expect(nodesAt(session, path, undefined).nodes.map((node) => node.name)).toEqual(['/^db\\d+/', '/^cache/']);
    }
  });

  test('marks what is not known, and each call', async () => {
    const text = "‸<%= @n %> on <%= @facts['kernel'] %>\n";
    const code = "{ [1, 2].each |$n| { notice(template('web/t.erb')) } }";
    expect(await rendered(probe(code, { [ERB]: text }))).toMatch(
      /^# pplint: for web::probe\n# pplint: .* is not known.*\n1 on \$\{facts\['kernel'\]\}\n\n# pplint: for[^]*\n2 on /,
    );
    expect(await rendered(probe(code, { [ERB]: '‸<% if %>' }))).toMatch(/the text is not known/);
  });

  test.each([
    [
      "notice(template('web/t.erb'))",
      'login <%= @password %>\nbindpw Zq8other\n',
      'login [redacted]\nbindpw [redacted]\n',
    ],
    ["file { '/a': content => Sensitive(template('web/t.erb')) }", 'Zq8', /^# pplint: the text is not shown.*\n$/],
    [
      "file { '/a': content => template('web/t.erb'), show_diff => false }",
      'Zq8',
      /^# pplint: the text is not shown.*\n$/,
    ],
  ])('shows no secret: %s', async (call, text, expected) => {
    expect(await rendered(probe(`{ $password = 'Zq8hunter2' ${call} }`, { [ERB]: `‸${text}` }))).toMatch(expected);
  });

  test('is refused for another file, or a name that is none', async () => {
    await expect(rendered(probe('{‸}'))).rejects.toThrow('not a template');
    await expect(rendered(probe('{}', { [ERB]: '‸' }), 'no::such')).rejects.toThrow('no node, role or class');
  });
});

test("after an edit, its nodes' findings come before any closed file is checked", async () => {
  const { editor, path } = await open({ ...NODES, [PROBE]: 'class web::probe {‸}' });
  const folder = { path: '/repo', checkClosedFiles: true };
  editor.apply({ kind: 'folders', folders: [folder], others: { path: '/', checkClosedFiles: false } });
  for await (const _ of survey(editor));
  const stepsAfter = async (text: string) => {
    editor.apply({ kind: 'text', path, text });
    const steps = [];
    for await (const step of survey(editor)) {
      if (step.kind === 'closed') break;
      if (step.kind === 'open') steps.push([step.isFinal, step.findings.length]);
    }
    return steps;
  };
  expect(await stepsAfter("class web::probe { notify { 'a': require => File['/none'] } }")).toEqual([
    [false, 1],
    [true, 1],
  ]);
  expect(await stepsAfter('class web::probe {}')).toEqual([[true, 0]]);
});

test('in a large catalog with assumptions, a fault shows before it is known to be an error', async () => {
  const names = Array.from({ length: 50 }, (_, index) => `web::part${index}`);
  const { editor, path } = await open({
    ...probe('{‸}'),
    'hiera.yaml':
      'version: 5\nhierarchy: [{ name: hidden, datadir: /srv/private, path: a.yaml }, { name: c, path: common.yaml }]',
    'manifests/site.pp': `${names.map((name) => `class ${name} {}\n`).join('')}node 'a' { include ${names}, role::web, web::probe }`,
  });
  editor.apply({ kind: 'text', path, text: 'class web::probe {}' });
  for await (const _ of survey(editor));
  editor.apply({ kind: 'text', path, text: "class web::probe { service { 'httpd': } }" });
  const severities = [];
  for await (const step of survey(editor))
    if (step.kind === 'open') severities.push(...step.findings.map(({ severity }) => severity));
  expect([severities[0], ...new Set(severities.slice(1))]).toEqual(['warning', 'error']);
});
