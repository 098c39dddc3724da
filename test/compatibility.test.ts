// What people wrote for version 0.1.0, and what it wrote for them. These texts never change: they must go on working.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, scratchFolders } from './test-support/scratch.ts';

const scratch = scratchFolders();

const SETTINGS = `version: 1
presets: [puppet-lint]
rules:
  documentation: off
  double_quoted_strings: error
  house_service: { severity: error, options: { except: [backup] } }
overrides:
  - files: [site/web/]
    rules: { double_quoted_strings: info }
exclude: [site/old/]
modulepath: [site]
enc: enc
hiera_config: config/hiera.yaml
top_scope_variables: [tier]
puppet_version: 7
format: { indent_width: 4, line_width: 100 }
custom_rules: [./lint]
forbid:
  - { name: no_latest, resource_type: package, attribute: ensure, value: latest, files: [site/], message: Pin it. }
`;

const RULES = `import { argumentsOf, calledName, defineRule, didYouMean, literalText, matchRegex, walk } from 'pplint';

const docs = { summary: 'A house rule.', why: 'We say so.', bad: '', good: '' };

export default [
  defineRule({
    ...docs,
    name: 'house_service',
    fix: 'unsafe',
    options: { except: [] as string[] },
    create: ({ report, options, definition, module, settings, isOn }) => ({
      Resource({ resourceType, bodies }, ancestors) {
        if (resourceType.type !== 'Name' || resourceType.value !== 'service') return;
        for (const { title, attributes } of bodies) {
          if (options.except.includes(literalText(title) ?? '') || attributes.length > 1) continue;
          const { end } = attributes[0]!;
          const seen = [module()?.name, definition()?.type, ancestors[0]?.type, settings.indentWidth, settings.puppetVersion];
          report({
            at: title,
            message: [...seen, isOn('documentation')].join(' '),
            fix: { title: 'Enable', safety: 'unsafe', edits: [{ start: end, end, text: ', enable => true' }] },
          });
        }
      },
    }),
  }),
  defineRule({
    ...docs,
    name: 'house_include',
    create: ({ report, file, project, analysis }) => ({
      end() {
        walk(file.tree, (node) => {
          if (node.type !== 'Call' || calledName(node) !== 'include') return;
          const name = literalText(argumentsOf(node)[0]!)!;
          const seen = [project.findClass(name).status, didYouMean('webb', analysis.names('class')), !!matchRegex('^w', name)];
          report({ at: node, message: [...seen, file.lines.lineAt(node.start)].join(' ') });
        });
      },
    }),
  }),
  defineRule({
    ...docs,
    name: 'house_data',
    files: ['hieraData'],
    checkText({ report, file, project, kind }) {
      for (const { name, key } of project.hiera.entries(file.path)?.values() ?? [])
        report({ at: key, message: [kind, name, project.data(file.path)?.errors.length].join(' ') });
    },
  }),
  defineRule({
    ...docs,
    name: 'house_catalog',
    severity: 'error',
    checkCatalog({ report, catalog }) {
      for (const { type, reference, attributes, at, certain } of catalog.resources) {
        if (type !== 'package' || catalog.entryPoint.kind !== 'node') continue;
        const seen = [catalog.entryPoint.name, reference, attributes.get('provider')?.text, certain];
        report({ at, message: seen.join(' '), unproven: true });
      }
    },
  }),
  defineRule({
    ...docs,
    name: 'house_comment',
    checkControlComments({ report, controlComments }) {
      for (const comment of controlComments) report({ at: comment, message: comment.rule + ' ' + comment.state });
    },
  }),
];
`;

const SITE = {
  'pplint.yaml': SETTINGS,
  'lint/house.ts': RULES,
  'manifests/site.pp': 'node \'a.example.com\' {\n    include web\n    notice("a") # lint:ignore:140chars\n}\n',
  'enc/a.example.com.yaml': 'classes: [web]\n',
  'config/hiera.yaml': 'version: 5\n',
  'config/data/common.yaml': 'web::provider: apt\n',
  'site/old/manifests/init.pp': 'class old { notice("a") }\n',
  'site/web/manifests/init.pp': `class web (String $provider) {
    package { "nginx": ensure => latest, provider => $provider }
    service { 'nginx': ensure => running }
    service { 'backup': ensure => running }
}
`,
};

const BASELINE = `{
  "version": 1,
  "files": {
    "config/data/common.yaml": [
      "house_data 2b3fb75b 6ae01cb7"
    ],
    "manifests/site.pp": [
      "double_quoted_strings 7b3ce68b 3e84f1a2",
      "house_comment 132411ea 3e84f1a2",
      "house_include 0e6fc5e1 0e6fc5e1"
    ],
    "site/web/manifests/init.pp": [
      "double_quoted_strings 4f2cec9e ce2a691a",
      "house_catalog 4f2cec9e ce2a691a",
      "house_service 53ab530f 617403a2",
      "no_latest 1481d0a0 ce2a691a"
    ]
  }
}
`;

const FINDINGS = [
  'config/data/common.yaml:1 warning house_data: hieraData web::provider 0',
  'manifests/site.pp:2 warning house_include: found web true 2',
  'manifests/site.pp:3 error double_quoted_strings',
  'manifests/site.pp:3 warning house_comment: 140chars unused',
  'site/web/manifests/init.pp:2 info double_quoted_strings',
  "site/web/manifests/init.pp:2 warning house_catalog: a.example.com Package['nginx'] 'apt' true",
  'site/web/manifests/init.pp:2 error no_latest',
  'site/web/manifests/init.pp:3 error house_service: web ClassDefinition Program 4 7 false',
];

async function findingsOf(repo, ...args) {
  const { stdout } = await repo.pplint(['--format', 'json', ...args]);
  return JSON.parse(stdout).map(
    ({ path, line, severity, rule, message }) =>
      `${path}:${line} ${severity} ${rule}${rule.startsWith('house') ? `: ${message}` : ''}`,
  );
}

test('a pplint.yaml with every key, and custom rules of every kind, give the same findings and fix', async () => {
  const repo = scratch(SITE);
  expect(await findingsOf(repo)).toEqual(FINDINGS);
  const { stdout } = await repo.pplint('--diff --unsafe-fixes --only-checks house_service');
  expect(stdout).toContain("+    service { 'nginx': ensure => running, enable => true }");
});

test('the custom rules type-check', async () => {
  const repo = scratch(SITE);
  fs.mkdirSync(repo.at('node_modules'));
  fs.symlinkSync(ROOT, repo.at('node_modules/pplint'), 'junction');
  const args = [
    `${ROOT}/node_modules/typescript/bin/tsc`,
    ...'--noEmit --strict --module nodenext lint/house.ts'.split(' '),
  ];
  expect(await repo.run(process.execPath, args)).toMatchObject({ code: 0, stdout: '' });
});

test('a baseline accepts them all', async () => {
  expect(await findingsOf(scratch({ ...SITE, 'old.json': BASELINE }), '--baseline', 'old.json')).toEqual([]);
});
