// Early cutoff: an edit redoes the catalogs whose meaning it changes, and the others still point at the right places.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Linter } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { randomSite } from './test-support/random-sites.ts';

let root;
let cacheDirectory;
let evaluated;
let checked;

const counter = {
  name: 'counter',
  files: ['manifest', 'hieraData'],
  checkText: ({ file }) => checked.push(file.path.slice(root.length + 1)),
  checkCatalog: ({ catalog }) => evaluated.push(catalog.entryPoint.name),
};
const counting = {
  ...ruleSet,
  rules: [...ruleSet.rules, counter],
  presets: { ...ruleSet.presets, recommended: { ...ruleSet.presets.recommended, counter: 'warning' } },
};
const linter = () => new Linter({ host: diskHost, cwd: root, ruleSet: counting, loadApi: async () => ({}) });

beforeEach(() => {
  const scratch = toAbsolute(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'pplint-cutoff-'))));
  [root, cacheDirectory] = [`${scratch}/repo`, `${scratch}/cache`];
  vi.stubEnv('PPLINT_CACHE_DIR', cacheDirectory);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
  fs.rmSync(dirname(root), { recursive: true, force: true });
});

function put(name, text) {
  fs.mkdirSync(dirname(join(root, name)), { recursive: true });
  fs.writeFileSync(join(root, name), text);
}

const edit = (name, change) => put(name, change(fs.readFileSync(join(root, name), 'utf8')));

async function check(using, cache) {
  [evaluated, checked] = [[], []];
  const { findings, failures, coverage } = await using.check([root], { cache });
  return JSON.parse(JSON.stringify({ findings, failures, coverage }));
}

const BASE = 'modules/base/manifests/init.pp';
const WEB = 'modules/web/manifests/init.pp';
const COMMON = 'data/common.yaml';
const ALL = ['a', 'b', 'c'];

const SITE = {
  'environment.conf': '',
  'hiera.yaml': 'version: 5\nhierarchy:\n  - { name: common, path: common.yaml }\n',
  [COMMON]: 'base::motd: welcome\nweb::port: 80\n',
  'manifests/site.pp': "node 'a' { include base, web }\nnode 'b' { include base }\nnode 'c' { include base }\n",
  [BASE]: `class base (String $motd) {
  notify { $motd: }
  if $facts['kind'] in [
    'x',
  ] {
    include base::again
  }
  include "base::\${facts['flavour']}"
}
`,
  'modules/base/manifests/again.pp': "class base::again {\n  notify { 'welcome': }\n}\n",
  [WEB]: 'class web (Integer $port) {\n  notify { "port ${port}": }\n}\n',
};

describe.each(['on disk', 'in memory'])('a cache %s', (place) => {
  let longLived;

  /** Gives the nodes that were evaluated, once the outcome has proved to be that of a run without a cache. */
  async function redone() {
    const fresh = await check(linter(), false);
    longLived.inputs.refresh();
    expect(await (place === 'on disk' ? check(linter(), true) : check(longLived, false))).toEqual(fresh);
    return evaluated.filter((name) => ALL.includes(name));
  }

  beforeEach(async () => {
    for (const [name, text] of Object.entries(SITE)) put(name, text);
    longLived = linter();
    await redone();
  });

  test('evaluates nothing after comments and spacing, and moves findings and blind spots', async () => {
    const lines = async () => {
      const { findings, coverage } = await check(linter(), false);
      const { related } = findings.find(({ rule }) => rule === 'duplicate_declaration');
      return [related[0].line, coverage.blindSpots.find(({ kind }) => kind === 'code').subject];
    };
    expect(await lines()).toEqual([2, `${BASE}:8`]);
    for (const [name, change] of [
      [BASE, (text) => `# A remark.\n\n${text}`],
      [BASE, (text) => text.replace("'x',", "'x', # another")],
      [BASE, (text) => text.replaceAll('\n  ', '\n\t')],
      [BASE, (text) => text.replaceAll('\n', '\r\n')],
      ['modules/base/manifests/again.pp', (text) => `\n${text}# The end.`],
      ['manifests/site.pp', (text) => `# All nodes.\n${text}`],
    ]) {
      edit(name, change);
      expect(await redone(), String(change)).toEqual([]);
    }
    expect(await lines()).toEqual([4, `${BASE}:10`]);
  });

  test('evaluates only the nodes that get changed code', async () => {
    edit(WEB, (text) => text.replace('{\n', "{\n  notify { 'more': }\n"));
    expect(await redone()).toEqual(['a']);
    edit(BASE, (text) => text.replace("'x'", "'y'"));
    expect(await redone()).toEqual(ALL);
  });

  test('evaluates only the nodes that look up a changed key', async () => {
    edit(COMMON, (text) => `# A remark.\nunread: value\n${text}`);
    expect(await redone()).toEqual([]);
    edit(COMMON, (text) => text.replace('80', 'eighty'));
    expect(await redone()).toEqual(['a']);
    edit(COMMON, (text) => text.replace('base::motd', 'base::other'));
    expect(await redone()).toEqual(ALL);
  });

  test('evaluates no node for an unread key, where a blind spot quotes a value', async () => {
    edit(BASE, (text) => text.replace('include "base::', 'include "${motd}::'));
    await redone();
    edit(COMMON, (text) => `unread: value\n${text}`);
    expect(await redone()).toEqual([]);
    edit(COMMON, (text) => `password: welcome\n${text}`);
    expect(await redone()).toEqual(ALL);
  });

  test('evaluates no node for an unread key, where the hierarchy is a copy with a backend of its own', async () => {
    const levels = [
      '{ name: tree, lookup_key: tree, path: common }',
      '{ name: private, datadir: /srv/private, path: a.yaml }',
    ];
    fs.rmSync(join(root, 'hiera.yaml'));
    put('server/hiera.yaml', `version: 5\ndefaults: { datadir: /etc/puppet/data }\nhierarchy: [${levels}]`);
    put('data/common/base.yaml', 'base::motd: welcome\n');
    put('data/other.yaml', 'other: 1\n');
    expect(await redone()).toEqual(ALL);
    for (const name of [COMMON, 'data/common/base.yaml', 'data/other.yaml'])
      edit(name, (text) => `unread: value\n${text}`);
    expect(await redone()).toEqual([]);
    edit('data/common/base.yaml', (text) => text.replace('welcome', 'hello'));
    expect(await redone()).toEqual(ALL);
  });

  test('evaluates no node for a new file in a module, unless it is a copy of hiera.yaml', async () => {
    put('modules/web/files/first.txt', '');
    await redone();
    put('modules/web/files/second.txt', '');
    expect(await redone()).toEqual([]);
    put('modules/web/files/hiera.yaml', 'version: 5\nhierarchy:\n  - { name: all, path: server.yaml }\n');
    expect(await redone()).toEqual(ALL);
  });

  test('follows a directive only where it may cover a finding', async () => {
    const ignore = (text) => text.replace(': }', ': } # lint:ignore:duplicate_declaration');
    edit(WEB, ignore);
    expect(await redone()).toEqual([]);
    edit('modules/base/manifests/again.pp', ignore);
    expect(await redone()).toEqual(ALL);
  });

  test.each([
    [COMMON, 'db_password: s3cr3t-value\n'],
    [BASE, "# $password = 's3cr3t-value'\n"],
  ])('hides a value once %s makes it a secret, and not after', async (name, line) => {
    const isShown = async () => JSON.stringify(await check(linter(), false)).includes('s3cr3t-value');
    put('modules/base/manifests/again.pp', "class base::again { notify { ['s3cr3t-value', 's3cr3t-value']: } }\n");
    await redone();
    expect(await isShown()).toBe(true);
    edit(name, (text) => line + text);
    expect([await redone(), await isShown()]).toEqual([ALL, false]);
    edit(name, (text) => text.replace(line, ''));
    expect([await redone(), await isShown()]).toEqual([ALL, true]);
  });

  test('checks a data file again only if an edit to code bears on its keys', async () => {
    put('data/common.yaml', `${SITE[COMMON]}base::gone: 1\n`);
    put('modules/other/manifests/init.pp', 'class other {}\n');
    await redone();
    edit(WEB, (text) => `# A remark.\n${text}`);
    edit('modules/other/manifests/init.pp', (text) => text.replace('{}', "{ notice('unrelated') }"));
    await redone();
    expect(checked).not.toContain(COMMON);
    edit('modules/base/manifests/again.pp', (text) => text.replace('{\n', "{\n  notice(lookup('base::gone'))\n"));
    await redone();
    expect(checked).toContain(COMMON);
  });

  test('moves what a finding in data points at', async () => {
    edit(COMMON, (text) => `${text.replace('80', 'eighty')}web::prot: 1\n`);
    await redone();
    edit(WEB, (text) => `# A remark.\n${text}`);
    expect(await redone()).toEqual([]);
  });

  test('runs a custom rule again after a comment, which it may read', async () => {
    put('pplint.yaml', 'custom_rules: [remark.mjs]\n');
    put(
      'remark.mjs',
      `export default { name: 'remark', summary: 'A remark.', checkCatalog({ project, report }) {
        const path = project.root + '/${BASE}';
        for (const { text } of project.source(path).comments) report({ at: { path, start: 0, end: 0 }, message: text });
      } };`,
    );
    await redone();
    edit(BASE, (text) => `# Seen.\n${text}`);
    expect(await redone()).toEqual(ALL);
    expect(JSON.stringify(await check(linter(), false))).toContain('# Seen.');
  });
});

const atLine = (make) => (text, at) => {
  const lines = text.split('\n');
  return lines.with(at % lines.length, make(lines[at % lines.length])).join('\n');
};

const EDITS_OF_CODE = [
  atLine((line) => `# A remark, with 'x' in it.\n${line}`),
  atLine((line) => `\n\n${line}`),
  atLine((line) => `   ${line} # aside`),
  atLine((line) => `${line} # lint:ignore:duplicate_declaration lint:ignore:unresolved_reference`),
  (text) => `# lint:ignore:parameter_type\n# lint:ignore:unknown_variable\n${text}\n# lint:endignore\n`,
  (text) => text.replaceAll(/ *#.*/g, ''),
  (text) => text.replaceAll(', ', ',   '),
  (text, at) => text.replace('{\n', `{\nnotify { '${'xyz'[at % 3]}': }\n`),
  (text) => text.replace("'x'", "'y'"),
];
const EDITS_OF_DATA = [
  (text) => `# A remark.\n${text}`,
  (text, at) => `unread${at}: value\n${text}`,
  (text, at) => `${text}m::c${at % 5}::p: ${at % 2 ? at : 'x'}\n`,
  atLine(() => ''),
];

// With the clock set ahead, files count as settled, and their stamps are trusted.
test.each(Array.from({ length: Number(process.env.FUZZ_ROUNDS ?? 3) }, (_, seed) => seed))(
  'cached, long-lived and fresh runs of a random site agree through random edits (seed %i)',
  { timeout: 600_000 },
  async (seed) => {
    vi.useFakeTimers({ now: Date.now() + (seed % 2) * 60_000, toFake: ['Date'] });
    const [files] = fc.sample(randomSite, { seed, numRuns: 1 });
    const more = Array.from({ length: 12 }, (_, at) => `node 'n${at}.example.com' { include m::c${at % 5} }\n`);
    files['manifests/site.pp'] += more.join('');
    for (const [name, text] of Object.entries(files)) put(name, text);
    const names = Object.keys(files).filter((name) => name.endsWith('.pp') || name.startsWith('data/'));
    const steps = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...names), fc.nat(999), fc.nat(999))), {
      seed,
      numRuns: 20,
    });
    const longLived = linter();
    let spared = 0;
    for (const [step, [name, choice, at]] of steps.entries()) {
      const edits = name.endsWith('.pp') ? EDITS_OF_CODE : EDITS_OF_DATA;
      edit(name, (text) => edits[choice % edits.length](text, at));
      // An edit in the same tick of the file system's clock must still change the stamp.
      fs.utimesSync(join(root, name), step, step);
      longLived.inputs.refresh();
      const fresh = await check(linter(), false);
      expect(await check(longLived, false), `long-lived, step ${step}`).toEqual(fresh);
      expect(await check(linter(), true), `cached, step ${step}`).toEqual(fresh);
      if (evaluated.length === 0) spared++;
    }
    expect(spared).toBeGreaterThan(3);
  },
);
