// The layouts of real repositories give no false error, and what is not seen of them is said.
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';

const moduleAt = (folder, name, body = '') => ({
  [`${folder}/${name}/manifests/init.pp`]: `class ${name} { ${body} }\n`,
});
const metadata = (name, version) =>
  JSON.stringify({ name: `acme-${name}`, version, author: 'a', license: 'MIT', source: 'x', dependencies: [] });
const site = (body) => ({ 'manifests/site.pp': `node default { ${body} }\n` });
const vagrant = (...settings) =>
  `Vagrant.configure('2') do |config|\n  config.vm.provision :puppet do |puppet|\n${settings.map((line) => `    puppet.${line}\n`).join('')}  end\nend\n`;
const BROKEN = 'class <%= name %> {\n';
const HIERA = { 'hiera.yaml': 'version: 5\n', 'data/common.yaml': '' };
const SHOP = { ...HIERA, ...site('include shop'), ...moduleAt('modules', 'shop') };

describe('files that Puppet never reads', () => {
  test.each(['modules/shop/files/first.pp', 'modules/shop/templates/site.pp', 'modules/shop/files/x/Puppetfile'])(
    '%s is only content, unless it is named',
    async (path) => {
      const files = { ...SHOP, [path]: BROKEN };
      expect((await checkSite(files)).findings.filter((finding) => finding.path.endsWith(path))).toEqual([]);
      expect((await checkSite(files, { paths: [path], forceExclude: true })).files).toEqual([]);
      expect((await checkSite(files, { paths: [path] })).errors).not.toEqual([]);
    },
  );

  test.each([
    'skeleton/manifests/init.pp',
    'spec/fixtures/bad.pp',
    'examples/x.pp',
    'templates/module/manifests/init.pp',
    '{{cookiecutter.name}}/manifests/init.pp',
    'modules/shop/examples/init.pp',
    'modules/shop/tests/init.pp',
    'modules/shop.bak/manifests/init.pp',
  ])('%s gets at most a warning, unless it is named', async (path) => {
    const files = { ...SHOP, [path]: BROKEN };
    for (const options of [{}, { paths: [path], forceExclude: true }]) {
      const { errors, warnings } = await checkSite(files, options);
      expect([errors, warnings[0]]).toEqual([[], `${path}:1 syntax`]);
    }
    expect((await checkSite(files, { paths: [path] })).errors[0]).toBe(`${path}:1 syntax`);
  });

  test('a module that an earlier one hides, or that is off a modulepath that is set, gets at most a warning', async () => {
    const files = { ...SHOP, ...moduleAt('site', 'shop'), 'environment.conf': 'modulepath = site:modules' };
    const broken = { 'modules/shop/manifests/x.pp': BROKEN, ...moduleAt('attic', 'old', 'include old::gone') };
    expect((await checkSite({ ...files, ...broken })).errors).toEqual([]);
  });

  test.each([
    'scripts/bootstrap.pp',
    'bootstrap.pp',
    'manifests/test/a.pp',
    'modules/test/manifests/init.pp',
    'modules/shop/manifests/files/a.pp',
    'environments/test/manifests/site.pp',
  ])('%s is still an error', async (path) => {
    expect((await checkSite({ ...SHOP, [path]: BROKEN })).errors[0]).toBe(`${path}:1 syntax`);
  });

  test('a folder of examples that is named gets errors', async () => {
    const { errors } = await checkSite({ ...SHOP, 'examples/x.pp': BROKEN }, { paths: ['examples'] });
    expect(errors[0]).toBe('examples/x.pp:1 syntax');
  });
});

describe('main manifests that are applied one at a time', () => {
  const manifest = (more = '') =>
    `$tier = 'a'\nclass local { }\npackage { 'vim': }\nnode default { include shop, local }\n${more}`;
  const TWO = { ...SHOP, 'manifests/site.pp': manifest(), 'manifests/other.pp': manifest() };

  test.each([
    ['Vagrant', { Vagrantfile: vagrant("manifest_file = 'other.pp'") }],
    ['a CI job', { '.github/workflows/ci.yml': 'steps:\r\n  - run: sudo puppet apply manifests/other.pp\r\n' }],
    ['a template', { 'modules/shop/templates/cron.erb': '@daily puppet apply <%= @dir %>/manifests/other.pp\n' }],
    [
      'a class',
      {
        'environment.conf': 'modulepath = modules\n',
        'modules/shop/manifests/puppet.pp':
          'class shop::puppet ($dir) { exec { "/bin/puppet apply ${dir}/manifests/other.pp": } }\n',
      },
    ],
    ['Vagrant beside a server', { Vagrantfile: vagrant('manifest_file = "other.pp"'), 'environment.conf': '' }],
    ['a script', { 'bin/run': 'sudo /opt/puppetlabs/bin/puppet apply \\\r\n  --noop "$DIR/manifests/site.pp"\r\n' }],
    ['a computed name', { Makefile: 'apply:\n\tpuppet apply manifests/$(ROLE).pp\n' }],
    ['a variable', { 'run.sh': 'M=manifests/$1.pp\n"$PUPPET" apply "$M"\n' }],
    ['Packer', { 'packer/a.json': '{"type": "puppet-masterless", "manifest_file": "../manifests/other.pp"}' }],
    ['Kitchen', { '.kitchen.yml': 'provisioner:\n  name: puppet_apply\n  manifest: other.pp\n' }],
    ['a CI job', { '.gitlab-ci.yml': 'deploy:\n  script: puppet apply manifests/other.pp\n' }],
    ['the README', { 'README.md': 'Run `puppet apply manifests/<role>.pp`.' }],
  ])('by %s do not clash, and each is evaluated', async (_, launcher) => {
    expect((await checkSite({ ...TWO, ...launcher })).errors).toEqual([]);
    for (const path of ['manifests/site.pp', 'manifests/other.pp']) {
      const { errors } = await checkSite({
        ...TWO,
        ...launcher,
        [path]: manifest("ensure_resource('user', 'a')\n['vim'].each |$p| { package { $p: } }"),
      });
      expect(errors.filter((error) => error.endsWith('duplicate_declaration'))).toEqual([
        `${path}:6 duplicate_declaration`,
      ]);
    }
  });

  test.each([
    ['nothing says so', {}],
    ['the folder is applied', { 'run.sh': 'puppet apply manifests/' }],
    ['the command is in a comment', { 'run.sh': '# puppet apply manifests/other.pp' }],
    ['a server reads them', { 'environment.conf': '', 'README.md': 'puppet apply --noop manifests/site.pp' }],
  ])('they clash where %s', async (_, launcher) => {
    expect((await checkSite({ ...TWO, ...launcher })).errors).toContain('manifests/site.pp:4 duplicate_definition');
  });

  test('each may have its own class of one name', async () => {
    const own = (name) => `class local ($${name}) { }\nclass { 'local': ${name} => 1 }\n`;
    const files = { 'manifests/a.pp': own('a'), 'manifests/b.pp': own('b'), 'run.sh': 'puppet apply manifests/$1.pp' };
    expect((await checkSite(files)).errors).toEqual([]);
  });

  test('one that lies elsewhere is evaluated too', async () => {
    const files = {
      ...moduleAt('modules', 'shop', "package { 'vim': }"),
      'web.pp': "package { 'vim': }\ninclude shop\n",
    };
    expect((await checkSite({ ...files, 'run.sh': 'puppet apply web.pp' })).errors.join()).toMatch(
      'duplicate_declaration',
    );
  });
});

describe('modules that no environment.conf names', () => {
  const CONTROL = {
    'control/environment.conf': 'modulepath = site',
    'control/manifests/site.pp': 'node default { include shop }',
    ...moduleAt('control/site', 'shop'),
  };
  const SANDBOX = { 'sandbox/manifests/default.pp': 'node default { include shop, ntp }' };

  test.each(['thirdparty', 'vendor/modules', '.'])('are found in %s', async (folder) => {
    const clock = Object.entries(moduleAt(folder, 'clock', 'include shop')).map(([path, text]) => [
      path.replace('./', ''),
      text,
    ]);
    const files = { ...SHOP, ...Object.fromEntries(clock), ...site('include shop, clock') };
    expect(await checkSite(files)).toMatchObject({ errors: [], unseen: [] });
    const { errors } = await checkSite({ ...files, ...site('include clock::gone, nowhere') });
    expect(errors).toEqual(['manifests/site.pp:1 unknown_class', 'manifests/site.pp:1 unknown_class']);
  });

  test.each([
    ['nothing', {}],
    ['git', { '.git/HEAD': '' }],
    [
      'Vagrant',
      {
        ...moduleAt('sandbox/modules', 'aid'),
        Vagrantfile: vagrant("module_path = ['sandbox/modules', 'control/site']"),
      },
    ],
  ])('are borrowed by a second main manifest, with %s around them', async (_, around) => {
    const files = { ...CONTROL, ...SANDBOX, ...around };
    expect((await checkSite(files)).errors).toEqual([]);
    const { errors } = await checkSite({ ...files, 'sandbox/manifests/default.pp': 'include shop::gone' });
    expect(errors).toEqual(['sandbox/manifests/default.pp:1 unknown_class']);
  });

  test('may be a submodule that is not checked out', async () => {
    const files = { ...SHOP, ...site('include clock'), '.gitmodules': '', 'thirdparty/clock/.git': '' };
    expect(await checkSite(files)).toMatchObject({ errors: [], unseen: ['module clock'] });
  });

  test('are not taken from an environment beside one that has its own', async () => {
    const files = { ...CONTROL, ...moduleAt('sandbox/modules', 'ntp'), ...SANDBOX, '.git/HEAD': '' };
    expect((await checkSite(files)).errors).toEqual(['sandbox/manifests/default.pp:1 unknown_class']);
  });

  test.each([
    ['puppet module install puppetlabs-ntp --version 9.0.0', 'module ntp'],
    ['puppet apply --modulepath=modules:/usr/share/puppet/modules manifests', 'modulepath /usr/share/puppet/modules'],
  ])('may come from `%s`', async (command, unseen) => {
    const result = await checkSite({ ...SHOP, ...site('include ntp'), 'run.sh': command });
    expect([result.errors, result.unseen]).toEqual([[], expect.arrayContaining([unseen])]);
  });
});

describe('a stale install', () => {
  const [OLD, NEW] = ['a'.repeat(40), 'b'.repeat(40)];
  const uses = `class profile (Clock::Zone $zone = 'a') {
    class { 'clock': pools => [] }
    include clock::secure
    clock::peer { 'a': require => Service['clock'] }
    clock_key { 'a': new => clock::now(clock_id(), $clock::added) }
    file { '/a': content => epp('clock/new.epp'), require => Class['clock::new'] }
    package { 'clock': }
  }`;
  const repo = (pin, more = {}) => ({
    'environment.conf': 'modulepath = site:modules',
    Puppetfile: `mod 'acme-clock', ${pin}\n`,
    ...site('include profile'),
    'hiera.yaml': 'version: 5',
    'data/common.yaml': 'clock::added: 1\n',
    'site/profile/manifests/init.pp': uses,
    'modules/clock/metadata.json': metadata('clock', '1.0.0'),
    'modules/clock/manifests/init.pp': "class clock ($gone) { package { 'clock': } }",
    'modules/clock/lib/puppet/type/clock_key.rb': 'Puppet::Type.newtype(:clock_key) do\n  newparam(:name)\nend\n',
    ...more,
  });
  const HEAD = { 'modules/clock/.git/HEAD': `${OLD}\n` };

  test.each([
    ["'2.0.0'", {}, '2.0.0'],
    ["'~> 2.1'", { 'Puppetfile.lock': '' }, '~> 2.1'],
    ["git: 'x', tag: 'v2.0.0'", {}, 'v2.0.0'],
    [`git: 'x', commit: '${NEW}'`, HEAD, 'bbbbbbb'],
  ])('against %s gets one message', async (pin, more, pinned) => {
    const { faults, blindSpots } = await checkSite(repo(pin, more));
    expect(faults).toEqual([]);
    expect(blindSpots.filter(({ kind }) => kind !== 'code')).toMatchObject([
      { kind: 'stale_module', subject: 'clock', message: expect.stringContaining(pinned) },
    ]);
  });

  test.each([
    ["'1.0.0'", {}],
    [':latest', {}],
    ["git: 'x', branch: 'main'", HEAD],
    [`git: 'x', ref: '${OLD.slice(0, 8)}'`, HEAD],
    ["git: 'x', tag: 'v2.0.0'", { ...HEAD, 'modules/clock/.git/packed-refs': `${NEW} refs/tags/v2.0.0\n^${OLD}\n` }],
  ])('is none against %s', async (pin, more) => {
    const { errors, unseen } = await checkSite(repo(pin, more));
    expect(errors).toContain('site/profile/manifests/init.pp:2 unknown_parameter');
    expect(unseen).not.toContain('stale_module clock');
  });
});

describe('environment.conf', () => {
  const check = (text, more = {}) =>
    checkSite({
      'environment.conf': text,
      ...HIERA,
      ...site('include base'),
      ...moduleAt('site', 'base'),
      ...moduleAt('modules', 'x'),
      ...more,
    });
  const at = (line) => `environment.conf:${line} invalid_environment_conf`;

  test.each([
    'modulepath = site:modules:$basemodulepath\nenvironment_timeout = 5m\nstatic_catalogs = false',
    "# a\r\n[main]\r\n\tmodulepath\t=\t'site:modules' \r\nconfig_version = 'x $environmentpath $environment'\r\n",
    'modulepath = s?te:mod*\nmanifest = ./manifests/\nenvironment_timeout = unlimited',
  ])('%j is fine', async (text) => {
    expect(await check(text)).toMatchObject({ faults: [], failures: [], unseen: [] });
  });

  test.each([
    'modulepath: site',
    '; a comment',
    '\u00A0manifest = manifests',
    'config_version = x ${environment}',
    'other = {a,b}',
    'config_version = x $nothing',
    'static_catalogs = yes',
    'environment_timeout = never',
    'environment_timeout = 5m # five',
    'static_catalogs = maybe',
  ])('Puppet refuses %j', async (line) => {
    expect(await check(`modulepath = site:modules\n${line}\n`)).toMatchObject({ errors: [at(2)], failures: [] });
  });

  test.each(['\uFEFFmodulepath = site', 'modulepath = site:${basemodulepath}', 'modulepath = site:$base_modulepath'])(
    '%j is the only error',
    async (text) => expect((await check(text)).errors).toEqual([at(1)]),
  );

  test.each([
    ['modulepath = site:modules\nmodulepath = modules', 2],
    ['modulepath = site:modules\n[test]\nmodulepath = modules', 3],
    ['modulepath = modules;site', 1],
  ])('%j finds site/, with a warning', async (text, line) => {
    expect(await check(text)).toMatchObject({ errors: [], warnings: [at(line)] });
  });

  test.each([
    '',
    'module_path = site:modules',
    'modulepath = modules\nmodulepath = site:modules',
    'modulepath = modules,site',
    'modulepath = modules: site',
    'modulepath = modules:site # ours',
    'modulepath = modules:$environmentpath/$environment/site',
  ])('%j does not find site/', async (text) => {
    const { errors, warnings } = await check(text);
    expect([errors, warnings]).toEqual([['manifests/site.pp:1 unknown_class'], expect.arrayContaining([at(1)])]);
  });

  test.each(['p[1]', 'p{a,b}', 'p*', 'p\\q', 'p\nq'])(
    'a glob reaches any depth in a checkout named %j',
    async (name) => {
      const { errors } = await checkSite(
        {
          [`${name}/environment.conf`]: 'modulepath = teams/**/mods',
          [`${name}/manifests/site.pp`]: 'include deep\ninclude gone\n',
          ...moduleAt(`${name}/teams/a/b/mods`, 'deep'),
        },
        { paths: [name] },
      );
      expect(errors).toEqual([`${name}/manifests/site.pp:2 unknown_class`]);
    },
  );
});

describe('what is not seen', () => {
  const conf = (text) => ({ 'environment.conf': text });

  test.each([
    [conf('modulepath = modules:$basemodulepath'), []],
    [{ ...conf('modulepath = modules:vendor'), Puppetfile: "moduledir 'vendor'\nmod 'a-ntp'" }, ['module ntp']],
    [conf('modulepath = modules:/etc/private'), ['modulepath /etc/private']],
    [conf('modulepath = modules:$codedir/more'), ['modulepath $codedir/more']],
    [{ ...conf('modulepath = modules:private'), '.gitignore': 'private/' }, ['modulepath private']],
    [conf('modulepath = sight:modules'), ['setting sight']],
    [conf('modulepath = teams/*:modules'), ['setting teams/*']],
    [conf('manifest = manifests/sight.pp'), ['setting manifests/sight.pp']],
    [{ 'modules/sub/.git': '' }, ['module sub']],
    [{ Puppetfile: 'instance_eval(File.read("more"))' }, ['modulepath Puppetfile']],
    [{ 'pplint.yaml': 'modulepath: [modules, sight]' }, ['setting sight']],
    [
      { 'pplint.yaml': "exclude: [modules/shpo, modules/shop/x*, '*.bak', init.pp, old]" },
      ['setting modules/shpo', 'setting old'],
    ],
  ])('with %j is %j', async (more, unseen) => {
    expect((await checkSite({ ...SHOP, ...more })).unseen).toEqual(unseen);
  });

  test.each([
    ['manifests/init.pp', 'include cache'],
    ['manifests/pool.pp', "cache::pool { 'a': }"],
    ['functions/size.pp', '$a = cache::size()'],
    ['types/size.pp', '$a = 1 =~ Cache::Size'],
    ['templates/a.epp', "$a = epp('cache/a.epp')"],
    ['metadata.json', ''],
  ])("an installed module's %s that does not parse is named", async (name, use) => {
    const path = `modules/cache/${name}`;
    const files = {
      ...SHOP,
      ...site(use),
      Puppetfile: "mod 'a-cache'",
      ...moduleAt('modules', 'cache'),
      [path]: '<% { "',
    };
    const { errors, unseen } = await checkSite(files);
    expect([errors, unseen]).toEqual([[], expect.arrayContaining([`file ${path}`])]);
  });

  test('a walk that finds nothing says so', async () => {
    expect((await checkSite({ 'notes.txt': '' })).unseen).toEqual(['file .']);
  });
});
