// Loading Prism takes as long as a short run, so only Ruby that is not in the cache may load it.
import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();

const spy = folder({
  'spy.cjs': `WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => (console.error('PRISM'), new Module(bytes)),
  });`,
}).at('spy.cjs');

async function loadsPrism(site, args) {
  const { code, stderr } = await site.pplint(args, { env: { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` } });
  expect(code, stderr).toBe(0);
  return stderr.includes('PRISM');
}

const WEB = 'site/web/manifests/init.pp';
const web = (body) => ({ [WEB]: `# Web\nclass web {\n  ${body}\n}\n` });
const SITE = {
  'environment.conf': 'modulepath = site:modules\n',
  Puppetfile: "mod 'acme-tools', '1.0.0'\nmod 'extra',\n  git: 'https://example.com/extra.git', # why\n  tag: 'v1'\n",
  'manifests/site.pp': 'node default {\n  include web\n}\n',
  'modules/tools/lib/facter/rack.rb': 'Facter.add(:rack) { confine osfamily: :Debian }\n',
  'modules/tools/lib/puppet/functions/tools/stamp.rb':
    "Puppet::Functions.create_function(:'tools::stamp') do\n  def stamp(a)\n    Time.now\n  end\nend\n",
  ...web("notice($facts['osfamily'])"),
};

test('a check that reads no Ruby does not load it', async () => {
  const site = folder(SITE);
  const runs = ['check --no-cache', 'format --check'].map((args) => loadsPrism(site, args));
  expect(await Promise.all(runs)).toEqual([false, false]);
});

test('what a Ruby file defines comes from the cache, until that file changes', async () => {
  const site = folder({ ...SITE, ...web('notice($::rack)') });
  const check = `check --only-checks top_scope_facts ${WEB}`;
  expect(await loadsPrism(site, check)).toBe(true);
  expect(await loadsPrism(site.write(web('notice(1, $::rack)')), check)).toBe(false);
  expect((await site.pplint(check)).stdout).toContain('fact rack is read');
  site.write({ 'modules/tools/lib/facter/rack.rb': '=begin\nFacter.add(:rack) {}\n=end\n' });
  expect((await site.pplint(check)).stdout).toContain('may be a fact');
});
