// Each case is a small site with one fault or none, and real Puppet agrees with its markers: see cases/semantic/README.md.
import fs from 'node:fs';
import { categoryOf, Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { expect, test } from 'vitest';

const FOLDER = new URL('cases/semantic/', import.meta.url);
const MARKER = /<%# error: (\w+)(?: @\w+)? %>| *# error: (\w+)(?: @\w+)?/;
const WARNINGS = / *# warning: ([\w, ]+)$/;
// The cases are terse, and have no documentation.
const styleRules = ruleSet.rules.filter((rule) => categoryOf(rule) === 'style');
const rules = Object.fromEntries(styleRules.map(({ name }) => [name, { severity: 'off' }]));

function unpack(archive) {
  const [, ...parts] = archive.split(/^-- (.+) --\n/m);
  const files = {};
  const marked = [];
  const warnings = [];
  for (let index = 0; index < parts.length; index += 2) {
    const path = `/repo/${parts[index]}`;
    if (path.includes('/.truth/')) continue;
    const lines = parts[index + 1].split('\n');
    lines.forEach((text, row) => {
      const marker = MARKER.exec(text);
      if (marker) marked.push(`${marker[1] ?? marker[2]} ${path}:${row + 1}`);
      for (const rule of WARNINGS.exec(text)?.[1].split(', ') ?? []) warnings.push(`${rule} ${path}:${row + 1}`);
    });
    files[path] = lines.map((text) => text.replace(WARNINGS, '').replace(MARKER, '')).join('\n');
  }
  return { files, marked, warnings };
}

test.each(fs.readdirSync(FOLDER).filter((name) => name.endsWith('.txt')))('%s', async (name) => {
  const { files, marked, warnings } = unpack(fs.readFileSync(new URL(name, FOLDER), 'utf8'));
  const host = new MemoryHost(files);
  const settings = { rules, enc: host.kind('/repo/enc') && '/repo/enc' };
  const linter = new Linter({ host, cwd: '/repo', ruleSet, settings, noConfig: true });
  const { findings, failures } = await linter.check((await linter.findFiles(['/repo'])).files);
  const placesOf = (some) => some.map(({ rule, path, line }) => `${rule} ${path}:${line}`).sort();
  const errors = placesOf(findings.filter(({ severity }) => severity === 'error'));

  expect(failures).toEqual([]);
  expect(errors.filter((error) => !marked.includes(error))).toEqual([]);
  expect(errors).toHaveLength(marked.length > 0 ? 1 : 0);
  expect(placesOf(findings.filter(({ severity }) => severity !== 'error'))).toEqual(warnings.sort());
});
