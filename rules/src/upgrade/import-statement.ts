import { posix } from 'node:path';
import { type Call, defineRule, type Range, type RuleContext, type SourceFile } from '@pplint/linter/api';
import { isBlank, lineAfter, lineBefore, replace, unsafeFix, within } from '../shared/edits.ts';
import { simpleText } from '../shared/words.ts';

/** Whether Puppet reads the imported files by itself: as part of the main manifest, or from a module by name. */
function isLoadedAnyway({ file, project }: RuleContext, pattern: string | undefined): boolean {
  if (!pattern || pattern.startsWith('/') || pattern.includes('..')) return false;
  if (project.module(pattern)) return true;
  const prefix = posix.join(posix.dirname(file.path), '/', pattern.replace(/[*?[{].*/, ''));
  const mainManifests = project.mainManifests();
  return (
    mainManifests.includes(file.path) && mainManifests.some((path) => path !== file.path && path.startsWith(prefix))
  );
}

function withItsLine(file: SourceFile, node: Call): Range {
  const before = lineBefore(file, node.start);
  if (!isBlank(before) || !isBlank(lineAfter(file, node.end))) return node;
  return { start: node.start - before.length, end: file.lines.startOf(file.lines.lineAt(node.end) + 1) };
}

export default defineRule({
  name: 'import_statement',
  presets: ['upgrade'],
  summary: 'A manifest uses `import`.',
  why: "Puppet 4 removed it. Every file below an environment's `manifests/` is now read, in name order, and modules' classes are found by name.",
  bad: { 'manifests/nodes/web.pp': `node 'web' {}`, 'manifests/site.pp': `import 'nodes/*.pp'` },
  good: { 'manifests/nodes/web.pp': `node 'web' {}`, 'manifests/site.pp': `node default {}` },
  severity: 'error',
  fix: 'unsafe',
  fixSafety: 'Puppet reads the files in the order of their names, which may not be that of the imports.',
  onBrokenCode: true,
  create: (context) => ({
    Call(node) {
      if (simpleText(node.callee) !== 'import') return;
      const { file, report } = context;
      const isNeedless = node.arguments.every((argument) => isLoadedAnyway(context, simpleText(argument)));
      const isRemovable = isNeedless && within(file.comments, node).length === 0;
      report({
        at: node,
        message: 'import was removed in Puppet 4',
        help: isNeedless
          ? 'remove it, since Puppet finds these files by itself'
          : "move node definitions below the environment's manifests/, and each class to its own file in a module",
        fix: isRemovable ? unsafeFix('Remove the import', replace(withItsLine(file, node), '')) : undefined,
      });
    },
  }),
});
