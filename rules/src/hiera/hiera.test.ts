import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { ruleSet } from '../index.ts';
import { EXAMPLE_CONFIG } from './layer.ts';

const SITE = {
  'environment.conf': '',
  'hiera.yaml': EXAMPLE_CONFIG,
  'manifests/site.pp': '',
  'modules/ntp/manifests/init.pp': 'class ntp ($servers = []) { }',
  'modules/ntp/manifests/config.pp': 'class ntp::config ($drift = 1) { }',
  'modules/ntp/manifests/peer.pp': 'define ntp::peer ($port = 1) { }',
};
const data = (text, code = '') => ({ 'data/common.yaml': text, 'manifests/site.pp': code });
const level = (text) => ({ 'hiera.yaml': `${EXAMPLE_CONFIG}  - { name: More, ${text} }\n` });
const inModule = (text) => ({ 'modules/ntp/hiera.yaml': EXAMPLE_CONFIG, 'modules/ntp/data/common.yaml': text });

/** For each rule: files, and part of its one finding, or nothing for silence. */
// prettier-ignore
const CASES = {
  syntax: [
    [data('a: [1\n'), 'error: a closing ] is missing'],
    [data('\uFEFF---\r\na: 1\r\n'), 'warning: the file starts with a byte order mark'],
    [data('\uFEFFa: 1\nb: 2\n'), 'warning: the file starts with a byte order mark'],
    [{ Puppetfile: "mod 'a/b', 1.0.0" }, 'a version needs quotes'],
    [{ 'modules/ntp/metadata.json': '{"a": 1,}' }, 'no comma'],
    [data('\uFEFF# fine\na: [\n1]\nb: !ruby/regexp /x/\n')],
    [{ 'modules/ntp/files/chart.yaml': '{{ broken' }],
  ],
  unknown_hiera_parameter: [
    [data('ntp::sevrers: []'), 'did you mean ntp::servers?'],
    [data('ntp::drift: 2'), 'did you mean ntp::config::drift?'],
    [data('ntp::x: 1', 'notice($ntp::x)'), "no parameter 'x'"],
    [data('ntp::x: 1', "lookup('ntp::x.y')")],
    [data('ntp::x: 1', 'lookup("${module}::x")')],
    [data('ntp::x_a: 1', '$key = "ntp::x_${n}" lookup($key)')],
    [data('ntp::x: 1\nntp::servers: "%{alias(\'ntp::x\')}"')],
    [{ ...data('ntp::x: 1'), 'modules/ntp/templates/a.erb': "<%= scope.call_function('lookup', ['ntp::x']) %>" }],
    [data('ntp::x: &shared [a]\nntp::servers: *shared')],
  ],
  unused_hiera_key: [
    [data('ntp::cofnig::drift: 1'), 'did you mean ntp::config::drift?'],
    [data('ntp::peer::port: 1'), 'is a defined type'],
    [data('stale: 1'), "nothing reads the Hiera key 'stale'"],
    [inModule('servers: []'), 'can set only keys that start with ntp::'],
    [data('classes: []\nlookup_options: {}', 'hiera_include(classes)')],
    [data('any: 1', 'lookup($key)')],
    [{ ...data('nginx::port: 1\nfree: 1'), Puppetfile: "mod 'a/nginx'" }],
  ],
  duplicate_hiera_key: [
    [data('a:\n  b: 1\n  "b": 2'), "'b' is set twice"],
    [data('a: &x { b: 1 }\nc: { <<: *x, b: 2 }\nd: { 1: a, "1": b }')],
  ],
  unreachable_hiera_file: [
    [{ ...level('path: "nodes/%{trusted.certname}.yaml"'), 'data/node/a.yaml': 'a: 1' }, 'no level of hiera.yaml reaches'],
    [{ 'data/common.yml': 'a: 1' }, 'ends in .yml'],
    [{ ...level('lookup_key: ntp::expand, path: common'), 'data/common/a.yaml': 'a: 1' }],
    [{ ...level('glob: "apps/**/*.yaml"'), 'data/apps/a/b.yaml': 'a: 1', 'data/empty.yaml': '---' }],
  ],
  hiera_interpolation: [
    [data(`a: "%{facts['os']}"`), 'warning: %{facts[\'os\']} is not a variable'],
    [data(`a: "%{lookup('a')}"`), 'interpolates itself'],
    [data(`a: "%{lookup('b')}"`), "warning: no Hiera layer has the key 'b'"],
    [data('a: "%{lookup(b)}"'), 'one quoted argument'],
    [data('a: "%h %{Referer}i"'), "%{literal('%')}"],
    [data('a: "%{facts.os.famly}"'), 'did you mean %{facts.os.family}?'],
    [level('path: "%{trusted.certnme}.yaml"'), 'did you mean %{trusted.certname}?'],
    [data(`# %{Comment}\na: "%{::role} %{facts.custom.x} %{}{X} %{literal('%')}{Y} %{facts.networking.interfaces.'eth0.1'.ip}"`)],
  ],
  invalid_hiera_config: [
    [level('pth: a.yaml'), "takes no key 'pth'"],
    [level('path: a.yaml, glob: b.yaml'), "both 'path' and 'glob'"],
    [level(`path: "%{lookup('a')}.yaml"`), 'variables only'],
    [level('lookup_key: ntp::gone'), 'no function ntp::gone'],
    [level('path: "nodes/%{trusted.certname}"'), "warning: Hiera 5 adds no extension"],
    [{ 'hiera.yaml': `${EXAMPLE_CONFIG}defaults: { datadir: data }` }, 'names no backend'],
    [{ 'hiera.yaml': EXAMPLE_CONFIG.replace('version: 5', '') }, 'needs `version: 5`'],
    [{ 'hiera.yaml': `:${EXAMPLE_CONFIG}defaults:\n` }],
    [{ 'hiera.yaml': ':backends: [yaml]\n:hierarchy: [common]' }, 'warning: Puppet 8 refuses'],
  ],
  invalid_hiera_data: [
    [data('ntp::servers:a'), 'must be a hash'],
    [inModule('lookup_options: { other: { merge: deep } }'), 'only keys that start with ntp::'],
    [data('---\n')],
  ],
};

for (const [name, cases] of Object.entries(CASES)) {
  const tester = new RuleTester(ruleSet.rules.find((rule) => rule.name === name));
  test.each(cases.map(([files, expected]) => ({ files, expected })))(`${name} %#: $expected`, ({ files, expected }) => {
    const findings = tester
      .check({ ...SITE, ...files })
      .map(({ severity, message, help }) => `${severity}: ${message} ${help}`);
    expect(findings).toEqual(expected ? [expect.stringContaining(expected)] : []);
  });
}
