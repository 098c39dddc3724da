import {
  type Declared,
  defineRule,
  type Expression,
  type Place,
  type RuleContext,
  type SourceFile,
} from '@pplint/linter/api';

interface Claim {
  /** Two claims with one key clash. */
  readonly key: string;
  readonly label: string;
  readonly at: Place;
}

const LABELS = {
  class: 'class',
  resourceType: 'defined type',
  function: 'function',
  dataType: 'type alias',
  plan: 'plan',
};

/** Puppet names a regex node after the letters in its pattern, so two different patterns can clash. */
function nodeKey(match: Expression): string {
  if (match.type === 'Regex')
    return `/${match.pattern
      .toLowerCase()
      .replaceAll(/[^-\w:.]/g, '')
      .replace(/^\.+/, '')}`;
  if (match.type === 'String' || match.type === 'Name') return match.value.toLowerCase();
  return match.type === 'Default' ? 'default' : `?${match.start}`;
}

function claimsOf({ path, text }: SourceFile, { kind, name, node, start, end }: Declared): Claim[] {
  if (node.type === 'NodeDefinition') {
    return node.matches.map((match) => ({
      key: `node ${nodeKey(match)}`,
      label: `node ${text.slice(match.start, match.end)}`,
      at: { path, start: match.start, end: match.end },
    }));
  }
  // Classes and defined types share their names.
  const key = `${kind === 'resourceType' ? 'class' : kind} ${name}`;
  const written = node.type === 'TypeAlias' ? node.name.value : name;
  return [{ key, label: `${LABELS[kind as keyof typeof LABELS]} '${written}'`, at: { path, start, end } }];
}

function claimsIn({ analysis }: RuleContext, file: SourceFile): Claim[] {
  return analysis.definitions(file).flatMap((declared) => claimsOf(file, declared));
}

/** In a module, the two clash only for a node that makes Puppet load both files. */
function checkModule(context: RuleContext): void {
  const { analysis, file, module, project, report } = context;
  for (const declared of analysis.definitions(file)) {
    if (declared.kind !== 'class' && declared.kind !== 'resourceType') continue;
    const found = analysis.locate({ kind: declared.kind, name: declared.name });
    const other = found.status === 'found' ? found.value[0] : undefined;
    if (!other || other.path === file.path || project.autoloadName(file.path) === undefined) continue;
    if (project.moduleOf(other.path)?.directory !== module()?.directory) continue;
    const [{ label, at }] = claimsOf(file, declared) as [Claim];
    const related = [{ at: other, message: 'the one that Puppet looks for' }];
    report({ at, message: `the ${label} is defined twice`, help: 'remove or rename one', related, unproven: true });
  }
}

export default defineRule({
  name: 'duplicate_definition',
  presets: ['recommended'],
  summary: 'A class, defined type, function, type alias or node is defined twice.',
  why: 'Puppet refuses to load the second one, so no catalog compiles.',
  mayBeWrong: 'Two files of a module clash only for a node that loads both, so that is a warning.',
  bad: `node 'web1', 'web2' { }\nnode 'web2' { }`,
  good: `node 'web1' { }\nnode 'web2' { }`,
  severity: 'error',
  create(context) {
    const { project, file, report } = context;
    const own = claimsIn(context, file);
    if (own.length === 0) return;
    // Puppet's validation finds most clashes within a file, and the syntax rule leaves them to this one.
    const validated = file.errors.filter(({ code }) => code === 'duplicate_definition');
    for (const { start, end, message, help = 'remove or rename one', related } of validated) {
      report({ at: { start, end }, message, help, related: related?.map((at) => ({ at, message: at.message })) });
    }
    const reported = new Set(validated.map(({ start }) => start));
    const main = project.mainManifests(file.path);
    const earlier = main.slice(0, Math.max(0, main.indexOf(file.path))).flatMap((path) => project.source(path) ?? []);
    const firsts = new Map<string, Claim>();
    for (const claim of [...earlier.flatMap((other) => claimsIn(context, other)), ...own]) {
      const first = firsts.get(claim.key);
      if (!first) firsts.set(claim.key, claim);
      if (!first || claim.at.path !== file.path || reported.has(claim.at.start)) continue;
      const isLookalike = claim.key.startsWith('node /') && first.label !== claim.label;
      report({
        at: claim.at,
        message: `the ${claim.label} is defined twice`,
        help: isLookalike
          ? 'Puppet tells patterns apart by their letters, digits, dots and dashes alone: make those differ'
          : 'remove or rename one',
        related: [{ at: first.at, message: 'first defined here' }],
      });
    }
    if (!main.includes(file.path)) checkModule(context);
  },
});
