import type { RuleContext } from '@pplint/linter/api';
import { literalReferences, meant, reportIfReached } from '../names/support.ts';

/** A plan may write a file before it sends it. */
const MAY_WRITE = /\b(?:file::write|download(?:_file)?|localhost|local:\/\/)/;

export function reportMissingBoltFiles(context: RuleContext): void {
  const { analysis, file } = context;
  for (const reference of literalReferences(context, 'boltFile')) {
    if (analysis.locate(reference).status !== 'missing') continue;
    const { name, node } = reference;
    const [module, ...rest] = name.split('/');
    reportIfReached(context, node, {
      at: reference,
      message: `file '${name}' does not exist`,
      help: `Bolt looks for it in ${[module, 'files', ...rest].join('/')} and in ${name}`,
      ...meant(context, reference, name, analysis.suggest(reference)),
      unproven: MAY_WRITE.test(file.text),
    });
  }
}
