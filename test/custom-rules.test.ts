import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';

const manual = fs.readFileSync('docs/custom-rules.md', 'utf8');
const [rule, ruleTest, typeCheck, config] = [...manual.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
const SITE = `service { 'nginx': ensure => 'running' }\n`;

let root;
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'pplint-rules-'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
}

function node(script, ...args) {
  const env = { PATH: process.env.PATH, PPLINT_CACHE_DIR: join(root, '.cache') };
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve(script), ...args], {
    cwd: root,
    env,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

const pplint = (...args) => node('dist/pplint.js', '--format', 'concise', ...args);

test("the tutorial's rule type-checks, passes its test, reports and fixes", () => {
  write({
    'lint/service-enable.ts': rule,
    'lint/service-enable.test.ts': ruleTest,
    'pplint.yaml': config,
    'manifests/site.pp': SITE,
  });
  expect(pplint()).toEqual({ status: 1, output: expect.stringContaining('this service does not set enable') });
  expect(pplint('--fix', '--unsafe-fixes').status).toBe(0);
  expect(fs.readFileSync(join(root, 'manifests/site.pp'), 'utf8')).toContain("'running', enable => true }");

  fs.cpSync('dist', join(root, 'node_modules/pplint/dist'), { recursive: true });
  fs.copyFileSync('package.json', join(root, 'node_modules/pplint/package.json'));
  fs.symlinkSync(resolve('node_modules/vitest'), join(root, 'node_modules/vitest'), 'junction');
  expect(node('node_modules/typescript/bin/tsc', ...typeCheck.trim().split(' ').slice(2))).toEqual({
    status: 0,
    output: '',
  });
  expect(node('node_modules/vitest/vitest.mjs', 'run')).toEqual({
    status: 0,
    output: expect.stringContaining('2 passed'),
  });
});

const reporting = (message) =>
  `{ name: 'house', create: ({ report }) => ({ Resource: (at) => report({ at, message: ${message} }) }) }`;

test('an npm package gives its rules', () => {
  write({
    'node_modules/house-rules/package.json': '{ "name": "house-rules", "type": "module", "exports": "./index.js" }',
    'node_modules/house-rules/index.js': `import { defineRule } from 'pplint';\nexport default [defineRule(${reporting("'from a package'")})];`,
    'pplint.yaml': 'custom_rules: [house-rules]',
    'manifests/site.pp': SITE,
  });
  expect(pplint().output).toContain('from a package');
});

test.each(['ts', 'mjs', 'js'])(
  "a rule in a .%s file gets the default export of Node's modules and of CommonJS",
  (extension) => {
    write({
      [`lint/house.${extension}`]: `import path from 'node:path';\nimport words from './lib/words.cjs';\nexport default ${reporting("path.basename('a/from') + words()")};`,
      'lint/lib/words.cjs': "module.exports = () => ' elsewhere';",
      'lint/shared.ts': 'export const LIMIT = 1;',
      'pplint.yaml': 'custom_rules: [lint]',
      'manifests/site.pp': SITE,
    });
    expect(pplint().output).toContain('from elsewhere');
  },
);

test("a change to a rule's helper is not hidden by the cache", () => {
  write({
    'lint/house.mjs': `import { words } from './lib/words.mjs';\nexport default ${reporting('words')};`,
    'lint/lib/words.mjs': "export const words = 'first';",
    'lint/other.cjs': "module.exports = { name: 'other', create() {} };",
    'pplint.yaml': 'custom_rules: [lint]\nrules: { other: error }',
    'manifests/site.pp': SITE,
  });
  expect(pplint().output).toContain('first');
  write({ 'lint/lib/words.mjs': "export const words = 'second';" });
  expect(pplint().output).toContain('second');
});

test.each([
  ['export default {', /lint\/a\.ts: the custom rule failed to load/],
  ["export default { name: 'Bad Name', create() {} }", /lint\/a\.ts: the name 'Bad Name' is not in snake_case/],
  [
    "export default { name: 'documentation', create() {} }",
    /lint\/a\.ts: pplint already has a rule named documentation/,
  ],
  [`export default ${reporting('at.no.such')}`, /the rule house \(lint\/a\.ts\) failed/],
])('a faulty rule is named with its file: %s', (text, message) => {
  write({ 'lint/a.ts': text, 'pplint.yaml': 'custom_rules: [lint]', 'manifests/site.pp': SITE });
  const { status, output } = pplint();
  expect(output).toMatch(message);
  expect(output).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

test('no report shows a secret, even for another rule on its line', () => {
  write({ 'manifests/site.pp': '$db_password = "s3cr3t!"\n' });
  for (const flags of [[], ['--format', 'json'], ['--format', 'sarif'], ['--json', '--with-context']]) {
    const { output } = node('dist/pplint.js', '--preset', 'recommended,security', ...flags);
    expect(output).toContain('literal_secret');
    expect(output).toContain('double_quoted_strings');
    expect(output).not.toContain('s3cr3t');
  }
});

test('--diff names a rule that throws', () => {
  write({
    'lint/a.ts': `export default ${reporting('at.no.such')}`,
    'pplint.yaml': 'custom_rules: [lint]',
    'manifests/site.pp': SITE,
  });
  expect(node('dist/pplint.js', '--diff')).toMatchObject({
    status: 2,
    output: expect.stringContaining('the rule house (lint/a.ts) failed'),
  });
});
