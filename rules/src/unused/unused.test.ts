import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { unusedRules } from './index.ts';

const MODULE = {
  'manifests/site.pp': 'node default { include app }',
  'site/app/manifests/init.pp': 'class app { }',
  'site/app/manifests/db.pp': 'class app::db { }',
  'site/app/manifests/unit.pp': `define app::unit { app::unit { "\${title}x": } }`,
  'site/app/functions/port.pp': 'function app::port() { 1 }',
  'site/app/templates/a.erb': 'a',
  'site/app/templates/os/b.epp': 'b',
  'site/role/manifests/web.pp': 'class role::web { }',
};
const ALL = ['app::db', 'app::unit', 'app::port', 'app/a.erb', 'app/os/b.epp'];
const inApp = (body) => ({ 'site/app/manifests/init.pp': `class app { ${body} }` });

test.each([
  [{}, []],
  [inApp(`Class['app::db'] -> Class['app'] # include app::db\n`), []],
  [inApp(`$classes = ['::App::Db'] notice(app::port(), epp('app/os/b'))`), ['app::db', 'app::port', 'app/os/b.epp']],
  [inApp('$name_of = "${module_name}/os/${facts[kernel]}.epp"'), ['app/os/b.epp']],
  [inApp('include "${name}::d${x}"'), ['app::db']],
  [inApp(`create_resources('app::unit', {})`), ['app::unit']],
  [{ 'data/common.yaml': 'classes: [app::db]\napp::unit::port: 1\n# app::port' }, ['app::db']],
  [{ 'site/lib/lib/puppet/functions/os.rb': 'path = "#{caller}/os/#{name}.epp"' }, ['app/os/b.epp']],
  [{ 'site/lib/manifests/init.pp': '$path = "${caller}/${name}.erb"' }, []],
  [{ 'enc/web1.yaml': 'classes:\n  app::db:\n' }, ['app::db']],
  [{ 'site/app/templates/a.erb': `<%= scope.call_function('app::port', []) %>` }, ['app::port']],
  [
    { 'site/app/metadata.json': '{}', 'site/app/manifests/db.pp': '# @api private\nclass app::db { }' },
    ['app::unit', 'app::port'],
  ],
])('%j spares %j', (files, spared) => {
  const findings = unusedRules.flatMap((rule) => new RuleTester(rule).check({ ...MODULE, ...files }));
  expect(findings.map(({ message }) => /'(.*)'/.exec(message)[1])).toEqual(
    ALL.filter((name) => !spared.includes(name)),
  );
});
