import { autoloadFile, capitalize, type Reference, type Report, type RuleContext } from '@pplint/linter/api';
import { reportBuiltNames } from './built-names.ts';
import { isHardlyOfAbsentModule, likelySlip } from './likely-slip.ts';
import { literalReferences, meant, reportIfReached } from './support.ts';

type CodeKind = 'class' | 'resourceType' | 'function' | 'dataType';

/** What a rule says about one missing name, or undefined to stay silent. */
type Describe = (reference: Reference) => Pick<Report, 'message' | 'help' | 'unproven'> | undefined;

const expectedFile = (kind: CodeKind, name: string): string => `${name.split('::', 1)[0]}/${autoloadFile(kind, name)}`;

/** Bolt brings modules that no site shows, and stdlib among them has names without a namespace. */
function mayComeWithBolt({ file, project }: RuleContext, name: string): boolean {
  const [module = '', ...rest] = name.split('::');
  return file.dialect === 'plan' && !project.module(module) && (rest.length > 0 || !project.module('stdlib'));
}

/** Reports each use of a name of that kind that Puppet is certain not to find, or that is likely a misspelling. */
export function reportMissingNames(context: RuleContext, kind: CodeKind, describe: Describe): void {
  const { analysis, file } = context;
  if (kind === 'class') reportBuiltNames(context, kind);
  for (const reference of literalReferences(context, kind)) {
    const { name, node, within, use } = reference;
    if (use === 'test') continue;
    const { status } = analysis.locate(reference);
    if (status === 'found') continue;
    const isMissing = status === 'missing' && !mayComeWithBolt(context, name);
    const slip = isMissing ? undefined : likelySlip(context, reference);
    if (!isMissing && !slip && !isHardlyOfAbsentModule(context, reference)) continue;
    // In code that does not parse, any word can look like a call or a type.
    const isQualified = name.includes('::');
    const report = file.recovered && !isQualified && kind !== 'class' ? undefined : describe(reference);
    if (!report) continue;
    const spelt = (other: string | undefined): Pick<Report, 'help' | 'fix'> =>
      meant(context, reference, name, other && node.type === 'TypeName' ? capitalize(other) : other);

    if (!isMissing) {
      const message = report.message.replace('does not exist', 'is in no installed module');
      reportIfReached(context, node, {
        at: reference,
        message,
        unproven: true,
        ...spelt(slip ?? analysis.suggest(reference, within)),
      });
      continue;
    }
    if (analysis.isWritten(kind, name)) {
      const help = `it is found only once its file happens to be loaded: move it to ${expectedFile(kind, name)}`;
      reportIfReached(context, node, { ...report, at: reference, help, unproven: true });
      continue;
    }
    const found = report.help ? undefined : analysis.suggest(reference, within);
    const help = report.help ?? (isQualified ? `Puppet looks for it in ${expectedFile(kind, name)}` : undefined);
    reportIfReached(context, node, { ...report, at: reference, help, ...spelt(found) });
  }
}
