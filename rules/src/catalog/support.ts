import type { CatalogContext, EntryPoint, Fault, Location, Report, TracedPlace } from '@pplint/linter/api';

export function forWhom({ kind, name }: EntryPoint): string {
  if (kind === 'node') return ` for node ${name}`;
  return kind === 'role' ? ` for ${name}` : ` when ${name} is declared`;
}

/** A label for a code frame, such as `first here, via role::web > nginx`. */
export function via(words: string, { chain }: TracedPlace): string {
  return [words, chain.length > 0 ? `via ${chain.join(' > ')}` : ''].filter(Boolean).join(', ');
}

function howToConfirm({ assumptions }: Fault, names: string): string {
  const clauses = assumptions.map(({ message }) => message).join(', and that ');
  return `pplint assumes that ${clauses}: \`assume: [${names}]\` in pplint.yaml confirms it`;
}

/** Reports a fault of the catalog with the node, the chain of includes and the facts. */
export function reportFault(
  { catalog, report }: CatalogContext,
  fault: Fault,
  details: Partial<Report> & Pick<Report, 'message'>,
): void {
  const names = fault.assumptions.map(({ name }) => name).join(', ');
  report({
    at: fault.at,
    when: fault.when,
    involves: fault.involves,
    causes: fault.causes,
    ...details,
    message: details.message + forWhom(catalog.entryPoint) + (names === '' ? '' : ` (assuming ${names})`),
    help: names === '' ? details.help : [details.help, howToConfirm(fault, names)].filter(Boolean).join('; '),
    label: via(details.label ?? '', fault) || undefined,
    unproven: !fault.proven || details.unproven,
  });
}

export function reportRefusals(
  context: CatalogContext,
  kind: 'operation' | 'declaration' | 'arguments' | 'ruby',
): void {
  const { puppetVersion } = context.settings;
  for (const fault of context.catalog.faults(kind)) {
    const { message, help, isStrict = false } = fault;
    if (isStrict && puppetVersion === 7) continue;
    reportFault(context, fault, { message: `${message},`, help, unproven: isStrict && puppetVersion !== 8 });
  }
}

/** The name alone, where the code at that place spells it out. The check of the file reports there, so the two merge. */
export function nameAt({ project }: CatalogContext, at: Location, name: string): Location {
  const text = project.text(at.path)?.text.slice(at.start, at.end) ?? '';
  const offset = text.toLowerCase().indexOf(name.toLowerCase());
  return offset === -1 ? at : { path: at.path, start: at.start + offset, end: at.start + offset + name.length };
}

export const didYouMeanHelp = (suggestion: string | undefined): string | undefined =>
  suggestion === undefined ? undefined : `did you mean '${suggestion}'?`;
