import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { expect, test } from 'vitest';
import { ruleSet } from '../index.ts';

test.each([
  ['$a = "b" # lint:ignore:double_quoted_strings', []],
  [`$a = 'b' # lint:ignore:double_quoted_strings`, ['unused_ignore']],
  [`$a = 'b' # lint:ignore:80chars lint:ignore:some_plugin lint:ignore:duplicate_declaration`, []],
  ['# lint:ignore:140chars\n$a = 1\n# lint:endignore\n# lint:endignore', ['unused_ignore', 'unbalanced_ignore']],
])('%j', async (text, expected) => {
  const host = new MemoryHost({ '/repo/a.pp': `${text}\n` });
  const linter = new Linter({
    host,
    cwd: '/repo',
    ruleSet,
    settings: { rules: { unused_ignore: { severity: 'on' } } },
  });
  const { findings } = await linter.check(['/repo/a.pp']);
  expect(findings.filter(({ ignored }) => !ignored).map(({ rule }) => rule)).toEqual(expected);
});
