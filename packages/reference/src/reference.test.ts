import { Analysis } from '@pplint/analysis';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import { describe, expect, test } from 'vitest';
import { lossesBetween, readModule, scaffold, toMarkdown } from './index.ts';

function projectOf(files, at = '/repo') {
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [`/repo/${path}`, text]));
  return new Workspace(new Inputs(new MemoryHost(texts))).projectOf(at);
}

function markdownOf(files) {
  const project = projectOf({
    'metadata.json': '{ "name": "acme-web" }',
    'manifests/init.pp': 'class web { }',
    ...files,
  });
  return toMarkdown(readModule(new Analysis(project), project.module('web')).entries);
}

describe('REFERENCE.md', () => {
  test.each([
    [
      { 'manifests/site.pp': `# One site.\n# @param port Where.\ndefine web::site ($root, Integer $port = 80) { }` },
      [
        '### <a name="web--site"></a>`web::site`\n\nOne site.',
        '* [`port`](#-web--site--port)\n* [`root`](#-web--site--root)',
        '<a name="-web--site--port"></a>`port`\n\nData type: `Integer`\n\nWhere.\n\nDefault value: `80`',
      ],
    ],
    [
      { 'manifests/a.pp': '# @summary Inner.\n# @api private\nclass web::a { }' },
      ['#### Private Classes\n\n* `web::a`: Inner.\n'],
    ],
    [
      { 'manifests/a.pp': "class web::a ($b = '`x`', $c = [\r\n  1,\r\n]) { }" },
      ["`` '`x`' ``", '```puppet\n[\n  1,\n]\n```'],
    ],
    [
      {
        'manifests/a.pp':
          '# @param b\n# @option b [String] :user Who.\n# @see https://example.com Guide\nclass web::a ($b) { }',
      },
      ['* **:user** `String`: Who.', '* **See also**\n  * https://example.com\n    * Guide'],
    ],
    [
      {
        'manifests/a.pp': 'class web::a (Array $b) { }',
        'hiera.yaml': 'version: 5\nhierarchy:\n  - { name: common, path: common.yaml }',
        'data/common.yaml': 'web::a::b: [x, 1]',
      },
      ["Default value: `['x', 1]`"],
    ],
    [
      { 'functions/f.pp': '# @return The sum.\nfunction web::f(Integer *$n) >> Integer { 1 }' },
      ['#### `web::f(Integer *$n)`\n\nReturns: `Integer` The sum.'],
    ],
    [{ 'types/port.pp': 'type Web::Port = Integer[1]' }, ['<a name="Web--Port">', 'Alias of `Integer[1]`']],
    [{ 'plans/up.pp': 'plan web::up (TargetSpec $targets) { }' }, ['## Plans', 'in the `web::up` plan']],
    [
      { 'tasks/stop.json': '{ "description": "Stops it.", "supports_noop": true }' },
      ['Stops it.\n\n**Supports noop?** true'],
    ],
    [
      {
        'lib/puppet/functions/web/g.rb': `# Doubles.\nPuppet::Functions.create_function(:'web::g') do\n  # @param n A number.\n  dispatch :g do\n    param 'Integer', :n\n  end\nend`,
        'lib/puppet/type/web_rule.rb': `Puppet::Type.newtype(:web_rule) do\n  desc '@summary A rule.'\n  newparam(:name, namevar: true)\n  newproperty(:proto) do\n    newvalues(:tcp)\n  end\nend`,
      },
      ['#### `web::g(Integer $n)`', 'A number.', '(#web_rule): A rule.', 'Valid values: `tcp`'],
    ],
  ])('documents %j', (files, parts) => {
    const markdown = markdownOf(files);
    for (const part of parts) expect(markdown).toContain(part);
  });

  test('names what a rewrite would lose', () => {
    const before = markdownOf({
      'manifests/a.pp': 'class web::a ($x, $y) { }',
      'manifests/b.pp': 'class web::b { }',
      'manifests/c.pp': '# One two three four five six seven eight nine ten.\nclass web::c { }',
    });
    const after = markdownOf({ 'manifests/a.pp': 'class web::a ($x) { }', 'manifests/c.pp': 'class web::c { }' });
    expect(lossesBetween(before, after)).toEqual(['y of web::a', 'web::b', 'text of web::c']);
    expect(lossesBetween(after, before)).toEqual([]);
  });
});

test.each([
  ['module', 'db', '/repo', ['/repo/site/db/manifests/init.pp']],
  ['module', 'acme/db', '/repo', ['/repo/site/db/manifests/init.pp', '/repo/site/db/metadata.json']],
  ['class', 'web::a::b', '/repo', ['/repo/site/web/manifests/a/b.pp']],
  ['define', 'site', '/repo/site/web/manifests', ['/repo/site/web/manifests/site.pp']],
  ['profile', 'db', '/repo', ['/repo/site/profiles/manifests/db.pp']],
  ['role', 'role::db', '/repo', ['/repo/site/role/manifests/db.pp']],
  ['class', 'web::Bad-Name', '/repo', /lower-case/],
  ['class', 'web::../x', '/repo', /lower-case/],
  ['class', 'web::init', '/repo', /main class/],
  ['module', 'if', '/repo', /reserves/],
  ['module', 'web', '/repo', /exists/],
  ['class', 'web::inner', '/repo', /already defined/],
  ['class', 'db::a', '/repo', /no module 'db'/],
  ['class', 'ntp::a', '/repo', /third-party/],
])('new %s %s in %s', (kind, name, cwd, expected) => {
  const project = projectOf({
    'environment.conf': 'modulepath = modules:site',
    Puppetfile: `mod 'acme-ntp'`,
    'site/web/manifests/init.pp': 'class web { class inner { } }',
    'site/profiles/manifests/base.pp': 'class profiles::base { }',
  });
  const planned = scaffold(project, kind, name, cwd);
  if (expected instanceof RegExp) expect(planned.refusal).toMatch(expected);
  else expect([...planned.files.keys()]).toEqual(expected);
});
