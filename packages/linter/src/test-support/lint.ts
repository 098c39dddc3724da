import { MemoryHost, relativePath } from '@pplint/project';
import { Linter } from '../linter.ts';
import { defineRule } from '../rule.ts';

const docs = { summary: 's', why: 'w', bad: '', good: '' };

const syntax = defineRule({
  ...docs,
  name: 'syntax',
  severity: 'error',
  onBrokenCode: true,
  create: ({ file, report }) => file.errors.forEach((at) => report({ at, message: at.message })),
});

/** Reports a bare word, and rewrites it. */
export const wordRule = (name, word, text = undefined, safety = 'safe') =>
  defineRule({
    ...docs,
    name,
    fix: text === undefined ? undefined : 'safe',
    options: { word },
    create: ({ report, options }) => ({
      Name(node) {
        if (node.value !== options.word) return;
        const fix = text === undefined ? undefined : { title: 't', safety, edits: [{ ...node, text }] };
        report({ at: node, message: `found ${node.value}`, fix });
      },
    }),
  });

export function linterFor(files, { rules = [wordRule('no_foo', 'foo'), wordRule('no_bar', 'bar')], ...options } = {}) {
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/repo/${name}`, text])));
  const presets = {
    recommended: Object.fromEntries(rules.map(({ name }) => [name, 'warning'])),
    strict: { no_foo: 'error' },
  };
  return new Linter({ host, cwd: '/repo', ruleSet: { rules: [syntax, ...rules], presets }, ...options });
}

export const brief = (findings, root = '/repo') =>
  findings
    .filter(({ ignored }) => !ignored)
    .map(
      ({ path, line, rule, severity }) =>
        `${relativePath(root, path)}:${line} ${rule}${severity === 'warning' ? '' : ` ${severity}`}`,
    );

/** The findings on a repo, as `path:line rule [severity]`. */
export async function lint(files, { paths = [''], ...options } = {}) {
  const result = await linterFor(files, options).check(paths.map((path) => `/repo/${path}`.replace(/\/$/, '')));
  return brief(result.findings);
}
