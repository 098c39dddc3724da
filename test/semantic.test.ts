// Each case is a small site with one fault or none, and real Puppet agrees with its markers: see cases/semantic/README.md.
import fs from 'node:fs';
import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { expect, test } from 'vitest';

const FOLDER = new URL('cases/semantic/', import.meta.url);
const MARKER = /<%# error: (\w+)(?: @\w+)? %>| *# error: (\w+)(?: @\w+)?/;
const RULES = `syntax unknown_class unknown_resource_type unknown_function unknown_data_type unknown_parameter
  missing_parameter parameter_type invalid_attribute_value duplicate_declaration duplicate_definition
  unresolved_reference dependency_cycle unknown_variable variable_reassignment invalid_override
  invalid_operation invalid_declaration
  missing_template missing_hiera_key function_arguments`.split(/\s+/);

function unpack(archive) {
  const [, ...parts] = archive.split(/^-- (.+) --\n/m);
  const files = {};
  const marked = [];
  for (let index = 0; index < parts.length; index += 2) {
    const path = `/repo/${parts[index]}`;
    if (path.includes('/.truth/')) continue;
    const lines = parts[index + 1].split('\n');
    lines.forEach((text, row) => {
      const marker = MARKER.exec(text);
      if (marker) marked.push(`${marker[1] ?? marker[2]} ${path}:${row + 1}`);
    });
    files[path] = lines.map((text) => text.replace(MARKER, '')).join('\n');
  }
  return { files, marked };
}

test.each(fs.readdirSync(FOLDER).filter((name) => name.endsWith('.txt')))('%s', async (name) => {
  const { files, marked } = unpack(fs.readFileSync(new URL(name, FOLDER), 'utf8'));
  const host = new MemoryHost(files);
  const settings = host.kind('/repo/enc') ? { enc: '/repo/enc' } : {};
  const linter = new Linter({ host, cwd: '/repo', ruleSet, settings, noConfig: true });
  const { findings, failures } = await linter.check((await linter.findFiles(['/repo'])).files);
  const errors = findings.filter(({ severity, rule }) => severity === 'error' && RULES.includes(rule));

  expect(failures).toEqual([]);
  expect(errors.filter(({ rule, path, line }) => !marked.includes(`${rule} ${path}:${line}`))).toEqual([]);
  expect(errors).toHaveLength(marked.length > 0 ? 1 : 0);
});
