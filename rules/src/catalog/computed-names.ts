import type { CatalogContext } from '@pplint/linter/api';
import { didYouMeanHelp, nameAt, reportFault } from './support.ts';

const NAMES = {
  unknownClass: { kind: 'class', noun: 'class' },
  unknownType: { kind: 'resourceType', noun: 'resource type' },
  unknownFunction: { kind: 'function', noun: 'function' },
  missingTemplate: { kind: 'template', noun: 'template' },
  missingFile: { kind: 'file', noun: 'file' },
} as const;

/** Reports the names that the evaluation did not find: those built from variables or data, and those that it proves reached. */
export function reportMissingInCatalog(context: CatalogContext, faultKind: keyof typeof NAMES): void {
  const { kind, noun } = NAMES[faultKind];
  for (const fault of context.catalog.faults(faultKind)) {
    const { name, usedAt } = fault;
    // One that is in the wrong file is found if that file happens to be loaded.
    const isMisplaced = kind !== 'template' && kind !== 'file' && context.analysis.isWritten(kind, name);
    reportFault(context, fault, {
      at: nameAt(context, fault.at, name),
      message: `there is no ${noun} '${name}'`,
      related: usedAt && [{ at: usedAt, message: 'used here' }],
      help: didYouMeanHelp(context.analysis.suggest({ kind, name })),
      unproven: isMisplaced,
    });
  }
}
