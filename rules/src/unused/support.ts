import { layerOf, type RuleContext, type TextContext } from '@pplint/linter/api';
import { assertsPrivate, isTaggedPrivate } from '../shared/privacy.ts';

const LABELS = { class: 'class', resourceType: 'defined type', function: 'function' };

export const HELP = 'remove it, or ignore this finding if something outside the repository uses it';

/** A module with a `metadata.json`, or one outside a control repo, is there for callers that we cannot see. */
function isLibrary({ project, module }: TextContext): boolean {
  const own = module();
  const hasSite = project.mainManifests().length > 0 || project.encNodes().length > 0;
  return !hasSite || (own !== undefined && project.metadata(own) !== undefined);
}

export function reportUnused(context: RuleContext, kind: keyof typeof LABELS): void {
  const { analysis, project, file, report } = context;
  // Nothing else can load an example or a test.
  if (project.autoloadName(file.path) === undefined && !project.mainManifests().includes(file.path)) return;
  for (const declared of analysis.definitions(file)) {
    const { name, node } = declared;
    // Roles are given to nodes from outside.
    if (
      declared.kind !== kind ||
      (kind === 'class' && (layerOf(name) === 'role' || project.entryPoints().isRole(name)))
    )
      continue;
    const isPrivate = isTaggedPrivate(analysis, file, node) || assertsPrivate(node);
    if ((isLibrary(context) && !isPrivate) || analysis.isUsed({ kind, name })) continue;
    report({ at: declared, message: `nothing uses the ${LABELS[kind]} '${name}'`, help: HELP });
  }
}
