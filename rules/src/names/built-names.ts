import type { RuleContext } from '@pplint/linter/api';
import { reportIfReached } from './support.ts';

/** Reports each name, such as `"app::${os}::repo"`, that no value makes into one which its module has. */
export function reportBuiltNames(context: RuleContext, kind: 'class' | 'template' | 'file'): void {
  const { analysis, file, project } = context;
  for (const reference of analysis.references(file)) {
    const { computed, use, node, name } = reference;
    if (
      reference.kind !== kind ||
      !computed ||
      use === 'test' ||
      use === 'alternative' ||
      node.type !== 'InterpolatedString'
    )
      continue;
    const module = /^(\w+)(?:::|\/)/.exec(name)?.[1];
    if (module === undefined || !project.module(module) || /\/[./]/.test(name)) continue;
    const last = node.parts.at(-1);
    // A source may be a folder, and the names are those of the files in it.
    const ending = last?.type === 'Text' && kind !== 'file' ? last.value : '';
    const suffix = kind === 'class' ? ending.toLowerCase() : ending;
    const fits = (it: string): boolean => it.startsWith(name) && (it.endsWith(suffix) || it.endsWith(`${suffix}.epp`));
    if (analysis.names(kind, module).some(fits)) continue;
    if (analysis.locate({ kind, name: `${name}a${suffix}` }).status !== 'missing') continue;
    reportIfReached(context, node, {
      at: node,
      message: `no ${kind} has a name like '${name}…${suffix}'`,
      help: `whatever is interpolated, module ${module} has no such ${kind}`,
      unproven: true,
    });
  }
}
