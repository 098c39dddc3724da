import { expect, test } from 'vitest';
import { Refusal } from '../code.ts';
import { inSite, open, SCRATCH } from '../test-support/cursor.ts';
import { SITE } from '../test-support/site.ts';
import { prepareRename, rename } from './index.ts';
import { withLayoutKept } from './layout.ts';

const SERVER = 'site/web/manifests/server.pp';
const AT_CLASS = inSite(SERVER, 'class web::‸server');
const AT_PORT = inSite(SERVER, '$po‸rt = 80');

async function renaming(example, name) {
  const { session, path, offset, apply, show } = await open(example);
  const result = rename(session, path, offset, name);
  return { files: apply(result), doubts: result.doubts.map((doubt) => `${show(doubt)} (${doubt.reason})`) };
}

/** The files of SITE that a plain replacement changes. */
function replaced(pattern, replacement, moves = {}) {
  const entries = Object.entries(SITE).filter(([, text]) => text.search(pattern) >= 0);
  return Object.fromEntries(entries.map(([name, text]) => [moves[name] ?? name, text.replace(pattern, replacement)]));
}

test.each([
  [AT_CLASS, 'web::http::daemon', /web::server/g, { [SERVER]: 'site/web/manifests/http/daemon.pp' }],
  [AT_CLASS, 'profile::server', /web::server/g, { [SERVER]: 'site/profile/manifests/server.pp' }],
  [
    inSite('site/profile/manifests/web.pp', 'web::v‸host'),
    'web::site',
    /web::vhost/g,
    { 'site/web/manifests/vhost.pp': 'site/web/manifests/site.pp' },
  ],
  [
    inSite('site/profile/manifests/web.pp', 'web::d‸ouble'),
    'web::twice',
    /web::double/g,
    { 'site/web/functions/double.pp': 'site/web/functions/twice.pp' },
  ],
  [
    inSite(SERVER, 'Web::P‸ort'),
    'Web::TCPPort',
    /Web::Port/g,
    { 'site/web/types/port.pp': 'site/web/types/tcpport.pp' },
  ],
  [AT_PORT, 'listen_port', /(?<=[$@]|::|@param )port\b/g],
  [inSite('data/common.yaml', 'web::server::po‸rt:'), 'listen_port', /(?<=[$@]|::|@param )port\b/g],
  [inSite('site/profile/manifests/web.pp', 'mo‸de'), 'care', /\bmode\b/g],
  [inSite('site/profile/manifests/web.pp', 'doc‸root'), 'pages', /docroot/g],
  [inSite(SERVER, "'lis‸ten'"), 'bind', /\blisten\b/g],
  [inSite('data/common.yaml', 'motd‸_text'), 'greeting', /motd_text/g],
])('renames %#: %j to %s everywhere', async (example, name, pattern, moves?) => {
  expect((await renaming(example, name)).files).toEqual(replaced(pattern, name, moves));
});

test.each([
  ['$‸a = 1\nnotice("$a ${a} ${a[0]} ${$a}", $aa)', '$b', '$b = 1\nnotice("$b ${b} ${b[0]} ${$b}", $aa)'],
  ['$‸a = 1\n[1].each |$a| { $a }\n$a', 'b', '$b = 1\n[1].each |$a| { $a }\n$b'],
  ['if $x { $‸a = 1 } else { $a = 2 }\n$a', 'b', 'if $x { $b = 1 } else { $b = 2 }\n$b'],
  [
    '[$‸a, $c] = [1, 2]\n$t = @("E")\r\n  é😀 $a\r\n  E\r\n',
    'b',
    '[$b, $c] = [1, 2]\n$t = @("E")\r\n  é😀 $b\r\n  E\r\n',
  ],
])('renames within %j', async (example, name, expected) => {
  expect((await renaming(example, name)).files).toEqual({ [SCRATCH]: expected });
});

test.each([
  [
    AT_CLASS,
    'web::main',
    "Class['Web::Server'] -> Class[::Web::Server]\ninclude ::web::server\n$::web::server::port",
    "Class['Web::Main'] -> Class[::Web::Main]\ninclude ::web::main\n$::web::main::port",
  ],
  [
    AT_CLASS,
    'web::main',
    "lookup('web::server::port')\ninclude web::server::extra",
    "lookup('web::main::port')\ninclude web::server::extra",
  ],
  [
    AT_PORT,
    'p',
    'class web::scratch inherits web::server { notice($port, $web::scratch::port) }',
    'class web::scratch inherits web::server { notice($p, $web::scratch::p) }',
  ],
  [
    inSite('site/web/manifests/vhost.pp', 'define web::v‸host'),
    'web::site',
    "Web::Vhost { }\nWeb::Vhost['a'] -> Web::Vhost <| |>\n$a =~ Type[Web::Vhost]",
    "Web::Site { }\nWeb::Site['a'] -> Web::Site <| |>\n$a =~ Type[Web::Site]",
  ],
  [
    inSite('manifests/site.pp', '$zo‸ne'),
    'area',
    'class web::scratch { notice($zone, $::zone) }',
    'class web::scratch { notice($area, $::area) }',
  ],
])('keeps the spelling of each use (%#)', async (example, name, before, after) => {
  expect((await renaming({ ...example, [SCRATCH]: before }, name)).files[SCRATCH]).toBe(after);
});

test('renames a variable in every node that sets it', async () => {
  const example = { 'manifests/site.pp': 'node a { $ti‸er = 1 }\nnode b { $tier = 2 }\n' };
  expect((await renaming(example, 'level')).files).toEqual({
    'manifests/site.pp': 'node a { $level = 1 }\nnode b { $level = 2 }\n',
  });
});

test.each([
  [AT_PORT, 'p', []],
  [AT_CLASS, 'web::main', []],
  [
    { ...AT_CLASS, [SCRATCH]: 'include "web::${kind}"' },
    'web::main',
    ['scratch.pp:1 "web::${kind}" (a computed name)'],
  ],
  [{ ...AT_CLASS, [SCRATCH]: "$wanted = 'web::server'" }, 'web::main', ['scratch.pp:1 web::server (a string)']],
  [
    { ...AT_CLASS, 'site/web/templates/a.erb': "<%= classes.include?('web::server') %>" },
    'web::main',
    ['a.erb:1 web::server (an ERB template)'],
  ],
  [
    { ...inSite(SERVER, '$mo‸de ='), [SCRATCH]: "class { 'web::server': * => $all }" },
    'care',
    ['scratch.pp:1 * => $all (attributes from a hash)'],
  ],
  ["$‸a = 1\ninline_epp('<%= $a %>')", 'b', ['scratch.pp:2 inline_epp (inline_epp())']],
])('says where the old name may live on (%#)', async (example, name, expected) => {
  expect((await renaming(example, name)).doubts).toEqual(expected);
});

test.each([
  [AT_CLASS, 'web::vhost', 'already exists'],
  [AT_CLASS, 'nowhere::server', 'a module that exists'],
  [AT_CLASS, 'vendored::server', 'installed module'],
  [AT_CLASS, 'web::bad-name', 'not a valid name'],
  [
    { ...AT_CLASS, [SCRATCH]: 'class web::scratch {\n  = = web::server' },
    'web::main',
    'Fix the syntax error in site/web/manifests/scratch.pp',
  ],
  [{ ...AT_CLASS, 'data/nodes/b.yaml': 'web::main::port: 1' }, 'web::main', 'Hiera already has'],
  [
    { ...AT_CLASS, 'modules/vendored/manifests/a.pp': 'class vendored::a { include web::server }' },
    'web::main',
    'would break',
  ],
  ['class web::scr‸atch {}\nclass web::scratch::inner {}', 'web::other', 'also defines other things'],
  ['class web::scratch { class in‸ner {} }', 'web::other', 'nested'],
  ['include vend‸ored', 'web::other', 'installed module'],
  ["fi‸le { 'a': }", 'other', 'not defined in this project'],
  ["web_u‸ser { 'a': }", 'other', 'not defined in this project'],
  ['notice($fa‸cts)', 'other', 'not defined in this project'],
  [AT_PORT, 'mode', 'already means something else'],
  [AT_PORT, 'daemon', 'already means something else'],
  [AT_PORT, 'require', 'a meaning of its own'],
  [AT_PORT, 'Port', 'not a valid variable name'],
  ['$‸a = 1\n[1].each |$b| { $a }', 'b', 'already means something else'],
  ['class web::scratch { $‸a = 1\n notice($zone) }', 'zone', 'already means something else'],
  ['notice(1‸)', 'b', 'nothing here'],
])('refuses %#: %j to %s', async (example, name, reason) => {
  const attempt = renaming(example, name);
  await expect(attempt).rejects.toThrow(Refusal);
  await expect(attempt).rejects.toThrow(reason);
});

test.each([
  [AT_PORT, 'port'],
  [inSite('data/common.yaml', 'web::ser‸ver::port:'), 'port'],
  ['include ::web::ser‸ver', 'web::server'],
])('offers the name to edit (%#)', async (example, expected) => {
  const { session, path, offset, text } = await open(example);
  const { start, end } = prepareRename(session, path, offset);
  expect(text.slice(start, end)).toBe(expected);
});

test.each([
  [
    'a formatted file stays so',
    "web::vhost { 'a':\n  doc‸root => '/a',\n  tag     => 'b',\n}\n",
    "web::vhost { 'a':\n  at  => '/a',\n  tag => 'b',\n}\n",
  ],
  [
    'aligned arrows stay so, whatever else is untidy',
    "notice( 1 )\r\nweb::vhost{'a':\r\n    doc‸root => '/a',\r\n    tag     => 'b'\r\n}",
    "notice( 1 )\r\nweb::vhost{'a':\r\n    at  => '/a',\r\n    tag => 'b'\r\n}",
  ],
  [
    'each body has its own column',
    "web::vhost {\n  'a':\n    doc‸root => '/a',\n    tag     => 'b';\n  'b':\n    tag => 'b',\n    docroot => '/b';\n}\n",
    "web::vhost {\n  'a':\n    at  => '/a',\n    tag => 'b';\n  'b':\n    tag => 'b',\n    at => '/b';\n}\n",
  ],
  [
    "the author's table stays one",
    'class web::scratch (\n  String  $lo‸nger = 1,\n  Integer $b      = 2,\n) {}\n',
    'class web::scratch (\n  String  $at = 1,\n  Integer $b  = 2,\n) {}\n',
  ],
  ['what lines up by chance is no column', '$‸a = 1\n$b = 2\n', '$at = 1\n$b = 2\n'],
  [
    'a column ends with its paragraph',
    '$lo‸nger = 1\n$b      = 2\n\n$second = 3\n$c      = 4\n',
    '$at = 1\n$b  = 2\n\n$second = 3\n$c      = 4\n',
  ],
  [
    'ragged arrows are left alone',
    "web::vhost { 'a':\n  doc‸root => '/a',\n  tag => 'b',\n}\n",
    "web::vhost { 'a':\n  at => '/a',\n  tag => 'b',\n}\n",
  ],
])('%s', async (_, example, expected) => {
  const { session, path, offset, apply } = await open(example);
  expect(apply(withLayoutKept(session, rename(session, path, offset, 'at')))[SCRATCH]).toBe(expected);
});

test('a longer type moves both columns of a parameter list', async () => {
  const example = 'class web::scratch (\n  Web::P‸ort $a  = 1,\n  String    $bb = 2,\n) {}\n';
  const { session, path, offset, apply } = await open(example);
  expect(apply(withLayoutKept(session, rename(session, path, offset, 'Web::TcpPort')))[SCRATCH]).toBe(
    'class web::scratch (\n  Web::TcpPort $a  = 1,\n  String       $bb = 2,\n) {}\n',
  );
});
