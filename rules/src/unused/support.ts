import { calledName, type Declared, type RuleContext, type TextContext } from '@pplint/linter/api';

const LABELS = { class: 'class', resourceType: 'defined type', function: 'function' };

export const HELP = 'remove it, or ignore this finding if something outside the repository uses it';

/** A module with a `metadata.json`, or one outside a control repo, is there for callers that we cannot see. */
function isLibrary({ project, module }: TextContext): boolean {
  const own = module();
  const hasSite = project.mainManifests().length > 0 || project.encNodes().length > 0;
  return !hasSite || (own !== undefined && project.metadata(own) !== undefined);
}

function isPrivate({ analysis, file }: RuleContext, { node }: Declared): boolean {
  const isTagged = analysis.docComment(file, node)?.tags.some(({ tag, text }) => tag === 'api' && text === 'private');
  return isTagged || ('body' in node && node.body.statements.some((it) => calledName(it) === 'assert_private'));
}

export function reportUnused(context: RuleContext, kind: keyof typeof LABELS): void {
  const { analysis, project, file, report } = context;
  // Nothing else can load an example or a test.
  if (project.autoloadName(file.path) === undefined && !project.mainManifests().includes(file.path)) return;
  for (const declared of analysis.definitions(file)) {
    const { name } = declared;
    // Roles are given to nodes from outside.
    if (declared.kind !== kind || (kind === 'class' && /^roles?(?:::|$)/.test(name))) continue;
    if ((isLibrary(context) && !isPrivate(context, declared)) || analysis.isUsed({ kind, name })) continue;
    report({ at: declared, message: `nothing uses the ${LABELS[kind]} '${name}'`, help: HELP });
  }
}
