import type { RuleContext } from '@pplint/linter/api';
import { literalReferences, meant, reportIfReached } from '../names/support.ts';

const EXPECTED = {
  task: (module: string, file: string) =>
    file.includes('/') ? 'tasks cannot lie in subfolders' : `Bolt looks for ${file} in ${module}/tasks`,
  plan: (module: string, file: string) => `Bolt looks for ${file}.pp or ${file}.yaml in ${module}/plans`,
};

/** Reports each task or plan that its module, being here, is certain to lack. */
export function reportUnknown(context: RuleContext, kind: 'task' | 'plan'): void {
  const { analysis } = context;
  for (const reference of literalReferences(context, kind)) {
    if (analysis.locate(reference).status !== 'missing') continue;
    const { name, node } = reference;
    const [module = '', ...rest] = name.split('::');
    const other = kind === 'task' ? 'plan' : 'task';
    const isOther = analysis.locate({ kind: other, name }).status === 'found';
    reportIfReached(context, node, {
      at: reference,
      message: `${kind} '${name}' does not exist`,
      help: isOther ? `it is a ${other}` : EXPECTED[kind](module, rest.join('/') || 'init'),
      ...meant(context, reference, name, isOther ? undefined : analysis.suggest(reference)),
    });
  }
}
