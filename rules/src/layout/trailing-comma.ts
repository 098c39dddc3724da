import { layout, type Range } from '@pplint/linter/api';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

const OPENS_CHECKED_HASH = new Set<string>(['=', '==', '=>', '(']);

export default defineLayoutRule({
  name: 'trailing_comma',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-trailing_comma-check' },
  summary: 'The last item of a resource, array or hash ends its line without a comma.',
  why: 'With the comma, adding an item changes one line instead of two, and lines can be reordered freely. Like the plugin of the same name, it passes over arrays that hold brackets and hashes that are items of a list; the formatter gives those a comma too.',
  bad: "file { '/etc/motd':\n  ensure => file\n}\n",
  good: "file { '/etc/motd':\n  ensure => file,\n}\n",
  create({ file: { text, tokens }, report }) {
    function check(items: readonly Range[], brackets: Range | undefined): void {
      const last = items.at(-1);
      if (!last || !brackets || !layout.hasLineBreak(text, last.end, brackets.end)) return;
      let next = layout.indexAfter(tokens, last.end);
      // Inside a string or heredoc, which is one token.
      if (tokens[next]!.start < last.end) return;
      while (tokens[next]!.kind === 'heredocBody') next++;
      if (tokens[next]!.end !== brackets.end) return;
      const at = { start: last.end, end: last.end };
      report({ at, message: 'missing trailing comma after the last item', fix: replace('Add a comma', at, ',') });
    }
    function holdsBrackets(start: number, end: number): boolean {
      for (let at = layout.indexAfter(tokens, start); (tokens[at]?.start ?? end) < end; at++) {
        if (tokens[at]!.kind === ']') return true;
      }
      return false;
    }
    return {
      Array(node) {
        const last = node.elements.at(-1);
        if (last && !holdsBrackets(node.start, last.end)) check(node.elements, node);
      },
      Hash(node) {
        const before = tokens[layout.indexAfter(tokens, node.start) - 1];
        if (before && OPENS_CHECKED_HASH.has(before.kind)) check(node.entries, node.braces);
      },
      Resource: (node) => check(node.bodies.at(-1)?.attributes ?? [], node.braces),
      ResourceDefaults: (node) => check(node.attributes, node.braces),
      ResourceOverride: (node) => check(node.attributes, node.braces),
    };
  },
});
