import {
  type Analysis,
  type Fix,
  groupBy,
  type Node,
  perObject,
  type Range,
  type Reference,
  type Report,
  type RuleContext,
  type Signature,
  type SourceFile,
  type TextContext,
} from '@pplint/linter/api';

export const CODE_FILES = ['manifest', 'plan', 'epp'] as const;
/** A YAML plan has the tree of the calls that it makes. */
export const CALLING_FILES = [...CODE_FILES, 'yamlPlan'] as const;
/** A task's metadata has the tree of its parameters. */
export const TYPED_FILES = [...CALLING_FILES, 'task'] as const;

/** Puppet never loads a module that an earlier one of the same name hides, so names in it would resolve wrongly. */
function isHidden({ project }: Analysis, { path }: SourceFile): boolean {
  const own = project.moduleOf(path);
  return own !== undefined && project.module(own.name)?.directory !== own.directory;
}

type ByKind = ReadonlyMap<Reference['kind'], readonly Reference[]>;

function groupLiterals(analysis: Analysis, file: SourceFile): ByKind {
  if (isHidden(analysis, file)) return new Map();
  const shadowed = new Set<string>();
  for (const declared of analysis.definitions(file)) {
    if (declared.kind === 'node') continue;
    const found = analysis.locate({ kind: declared.kind, name: declared.name });
    if (found.status !== 'found' || found.value[0]?.path !== file.path) shadowed.add(declared.name);
  }
  const literals = analysis.references(file).filter((it) => !it.computed && !shadowed.has((it.owner ?? it).name));
  return groupBy(literals, ({ kind }) => kind);
}

/** A dozen rules ask for each file. */
const grouperOf = perObject((analysis: Analysis) =>
  analysis.project.inputs.memo((file: SourceFile) => groupLiterals(analysis, file)),
);

/** The file's references that are not computed, and not to something that the file defines out of Puppet's sight. */
export function literalReferences({ analysis, file }: RuleContext, kind: Reference['kind']): readonly Reference[] {
  return grouperOf(analysis)(file).get(kind) ?? [];
}

/** The parser may have guessed wrongly in a statement that has a syntax error, or that ends just before one. */
function isNearSyntaxError({ analysis, file }: RuleContext, node: Node): boolean {
  if (!file.recovered) return false;
  const path = [...analysis.ancestors(file, node), node];
  const statement = path[path.findLastIndex(({ type }) => type === 'Block' || type === 'Program') + 1] ?? node;
  const first = file.lines.lineAt(statement.start);
  const last = file.lines.lineAt(statement.end) + 1;
  return file.errors.some(({ start, end }) => file.lines.lineAt(start) <= last && file.lines.lineAt(end) >= first);
}

/** The text is built from the `$name` of a class, and some declaration of that class gives it another. */
function restsOnReplacedName({ analysis, file }: RuleContext, node: Node): boolean {
  const parts = node.type === 'InterpolatedString' ? node.parts : [];
  if (
    !parts.some(
      (part) => part.type !== 'Text' && part.expression.type === 'Variable' && part.expression.name === 'name',
    )
  )
    return false;
  const owner = analysis
    .definitions(file)
    .findLast((it) => it.kind === 'class' && it.node.start <= node.start && node.end <= it.node.end);
  return (
    !!owner &&
    analysis
      .findReferences({ kind: 'parameter', name: 'name', owner: { kind: 'class', name: owner.name } })
      .some(({ reference }) => reference.kind === 'parameter')
  );
}

/** Silent if the node never runs, and only a warning if that depends on parameters or data. */
export function reportIfReached(context: RuleContext, node: Node, report: Report): void {
  const isGuess = isNearSyntaxError(context, node) || restsOnReplacedName(context, node);
  const reach = isGuess ? 'never' : context.analysis.reach(context.file, node);
  if (reach === 'never') return;
  const unproven = report.unproven === true || reach === 'possible';
  context.report({ ...report, unproven, awaitsCatalog: !unproven && awaitsCatalog(context, node) });
}

/** Whether it takes facts to get to the node, and an evaluation will tell if a node can have them. */
export function awaitsCatalog({ analysis, file, project }: RuleContext, node: Node): boolean {
  if (file.recovered || file.dialect !== 'manifest' || !analysis.needsFacts(file, node)) return false;
  const owner = analysis.definitions(file).findLast((it) => it.node.start <= node.start && node.end <= it.node.end);
  if (!owner || owner.kind === 'node') return project.mainManifests().includes(file.path);
  const { kind, name } = owner;
  return (kind === 'class' || kind === 'resourceType') && analysis.locate({ kind, name }).status === 'found';
}

export function replaceWith({ start, end }: Range, text: string): Fix {
  return { title: `Change to '${text}'`, safety: 'suggestion', edits: [{ start, end, text }] };
}

/** The help and the fix for a misspelling. The fix is left out unless the range holds just the misspelled word. */
export function meant(
  { file }: TextContext,
  range: Range,
  written: string,
  suggestion: string | undefined,
): Pick<Report, 'help' | 'fix'> {
  if (suggestion === undefined) return {};
  const text = file.text.slice(range.start, range.end);
  const inset = /^['"]/.test(text) ? 1 : 0;
  const isPlain = text.slice(inset, text.length - inset).toLowerCase() === written.toLowerCase();
  const isSafe = (inset === 1 ? /^[^'"\\$\n]*$/ : /^[\w:./@+-]+$/).test(suggestion);
  const word = { start: range.start + inset, end: range.end - inset };
  return { help: `did you mean '${suggestion}'?`, fix: isPlain && isSafe ? replaceWith(word, suggestion) : undefined };
}

/** The innermost resource body around an attribute, and its resource. */
export function resourceAround({ analysis, file }: RuleContext, attribute: Node): Node[] {
  return analysis.ancestors(file, attribute).slice(-2);
}

/** Whether Puppet checks the attribute as soon as the code runs, and not only if some resource comes to have it. */
export function isApplied(context: RuleContext, { use, site }: Reference): boolean {
  if (use !== 'declare' && use !== 'call') return false;
  const [, body] = resourceAround(context, site);
  if (body?.type !== 'ResourceBody') return true;
  const titles = context.analysis.typeOf(context.file, body.title);
  return !((titles.kind === 'array' || titles.kind === 'tuple') && titles.min === 0);
}

const OWNERS: Readonly<Record<Signature['kind'], string>> = {
  class: 'class',
  define: 'defined type',
  rubyType: 'resource type',
  builtinType: 'resource type',
  template: 'template',
  plan: 'plan',
  task: 'task',
};

/** Such as `class 'ntp'`. */
export const describeOwner = ({ kind, name }: Signature): string => `${OWNERS[kind]} '${name}'`;

/** For a template or file that does not exist. */
export function describeMissingPath(context: RuleContext, reference: Reference): Report {
  const { kind, name } = reference;
  const [module, ...rest] = name.split('/');
  const folder = `${kind}s`;
  // The commonest slip is to name the folder that Puppet adds itself.
  const shorter = rest[0] === folder ? [module, ...rest.slice(1)].join('/') : undefined;
  const isShorter = shorter !== undefined && context.analysis.locate({ kind, name: shorter }).status === 'found';
  return {
    at: reference,
    message: `${kind} '${name}' does not exist`,
    help:
      rest.length > 0 ? `Puppet looks for it in ${[module, folder, ...rest].join('/')}` : "name it as 'MODULE/NAME'",
    ...meant(context, reference, name, isShorter ? shorter : context.analysis.suggest(reference)),
  };
}
