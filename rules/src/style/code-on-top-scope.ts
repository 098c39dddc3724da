import { defineRule, type NodeType } from '@pplint/linter/api';
import { within } from '../shared/edits.ts';

const LOADED_BY_NAME: ReadonlySet<NodeType> = new Set([
  'ClassDefinition',
  'DefineDefinition',
  'FunctionDefinition',
  'PlanDefinition',
  'TypeAlias',
]);

export default defineRule({
  name: 'code_on_top_scope',
  presets: [],
  origin: { tool: 'puppet-lint' },
  summary: 'There is code outside any class or defined type.',
  why: 'In a module, such code does not belong to the class beside it, and Puppet refuses to load the file.',
  mayBeWrong: 'In the main manifest and in examples, such code is in its place.',
  bad: `$port = 123\nclass ntp {}`,
  good: `class ntp {\n  $port = 123\n}`,
  create({ file, report }) {
    let reportedUpTo = 0;
    for (const statement of file.tree.statements) {
      if (LOADED_BY_NAME.has(statement.type)) continue;
      for (const { start } of within(file.tokens, statement)) {
        if (start < reportedUpTo) continue;
        reportedUpTo = Math.min(statement.end, file.lines.rangeOf(file.lines.lineAt(start)).end);
        report({
          at: { start, end: reportedUpTo },
          message: 'code is outside any class or defined type',
          help: 'move it into a class',
        });
      }
    }
  },
});
