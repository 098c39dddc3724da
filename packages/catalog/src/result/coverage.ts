// How much of one catalog the evaluation saw, and what kept it from seeing the rest.
import { normalName } from '@pplint/grammar/names';
import { type BlindSpot, fileAt, type Location, relativePath, strayWith } from '@pplint/project';
import { type Budget, BUDGETS } from '../budgets.ts';
import type { KeyInfo } from '../hiera-keys.ts';
import { NEVER } from '../logic/condition.ts';
import type { CatalogCoverage, Gap, MetBlindSpot } from '../model.ts';
import { isSkippedText } from '../values/output.ts';
import { isKnown, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Examined } from '../world/examined.ts';
import type { World } from '../world/world.ts';

type Described = BlindSpot & Pick<MetBlindSpot, 'hides' | 'quotesValue'>;

const SPLIT_IT = 'split the work, or move it into a Ruby function';

function lineOf({ project }: World, { path, start }: Location): string {
  return `${relativePath(project.root, path)}:${fileAt(project, { path })?.lines.lineAt(start) ?? 1}`;
}

function inCode(world: World, at: Location, what: string, help: string): Described {
  const subject = lineOf(world, at);
  return { kind: 'code', subject, message: `${subject}: ${what}`, help, at, hides: 'class' };
}

/** Whether some known part of a name is neither written at its place nor the name of a module. */
function isComputed({ project }: World, name: string, at: Location | undefined): boolean {
  const written = (at && fileAt(project, at)?.text.slice(at.start, at.end).toLowerCase()) ?? '';
  const parts = name.toLowerCase().split(/\$\{.*?\}|::/);
  return parts.some((part) => !written.includes(part) && !project.module(part) && !project.moduleStatuses().has(part));
}

function absent(world: World, { subject: name, at }: Gap): Described | undefined {
  const { project, analysis } = world;
  const isFunction = name.endsWith('()');
  const found = isFunction ? analysis.findFunction(name.slice(0, -2)) : project.findClass(name);
  // What is certain to be missing is a finding.
  if (found.status !== 'unknown') return undefined;
  const module = found.absentModule;
  const isClass = world.classes.has(name);
  if (module && (isClass || name.includes('::') || project.moduleStatuses().has(module))) {
    const message = `the module ${module} is not installed`;
    return {
      kind: 'module',
      subject: module,
      message,
      help: 'install it, or put it on the modulepath',
      hides: 'class',
      quotesValue: isComputed(world, module, at),
    };
  }
  // A name without a namespace does not tell which module has it.
  const message = `${isFunction ? `the function ${name}` : `the resource type ${name}`} is in no installed module`;
  return { kind: 'code', subject: name, message, help: 'install the module that has it', at, hides: 'class' };
}

function unparsed(world: World, { subject: name, at }: Gap): Described {
  const { project } = world;
  const found = name.endsWith('()') ? project.findFunction(name.slice(0, -2)) : project.findClass(name);
  const path =
    found.status === 'found' ? found.value.file.path : found.status === 'unknown' ? found.brokenFile : at?.path;
  const unread = path === undefined ? undefined : project.whyUnread(path);
  if (unread) return { ...unread, hides: 'class' };
  const reason = found.status === 'unknown' ? found.reason : 'it does not parse';
  return inCode(world, at!, `${name} cannot be loaded: ${reason}`, 'mend that file');
}

function atLimit(world: World, budget: Budget, at: Location | undefined): Described {
  const { kind, name } = world.start.entryPoint;
  const limit = BUDGETS[budget].toLocaleString('en-US');
  const gaveUp = (subject: string, what: string, hides: MetBlindSpot['hides']): Described => ({
    kind: 'limit',
    subject,
    message: `${subject}: ${what}`,
    help: SPLIT_IT,
    at,
    hides,
  });
  const whole = kind === 'node' ? `node ${name}` : name;
  const place = at ? lineOf(world, at) : whole;
  switch (budget) {
    case 'steps':
      return gaveUp(whole, `pplint gave up at its limit of ${limit} steps, so the rest is not checked`, 'catalog');
    case 'cycleSteps':
      return gaveUp(whole, 'pplint gave up the search for a dependency cycle at its limit', 'class');
    case 'edges':
      return gaveUp(place, `relationships past pplint's limit of ${limit} are not listed`, 'class');
    case 'nesting':
      return gaveUp(place, `code nested deeper than pplint's limit of ${limit} is not checked`, 'class');
    case 'items':
    case 'characters':
      return gaveUp(place, `a value is past pplint's limit of ${limit} ${budget}, and is not checked`, 'class');
    case 'templateCharacters':
      return gaveUp(place, `a template is past pplint's limit of ${limit} characters, so its text is unknown`, 'value');
    case 'rubySteps':
      return gaveUp(
        place,
        `a template takes more than pplint's limit of ${limit} steps, so the rest is not checked`,
        'value',
      );
    case 'rubyNesting':
      return gaveUp(
        place,
        `a template nests deeper than pplint's limit of ${limit}, so the rest is not checked`,
        'value',
      );
    case 'dataItems':
      return gaveUp(place, `a value from Hiera is past pplint's limit of ${limit} items, and is not checked`, 'class');
    case 'recursion':
      return inCode(world, at!, 'the recursion is not followed to its end', 'give it arguments that are known');
    default:
      return {
        kind: 'code',
        subject: 'tangled conditions',
        message: 'some values depend on too many conditions to be told apart, and are taken as unknown',
        help: '`pplint catalog NODE --facts FILE` settles the facts',
        hides: 'value',
      };
  }
}

function unfollowedRuby(world: World, at: Location): Described {
  const what = "pplint does not follow this Ruby, so the template's text is unknown and the rest of it is not checked";
  return { ...inCode(world, at, what, 'work the value out in the manifest, or use EPP'), hides: 'value' };
}

function describe(world: World, gap: Gap): Described | undefined {
  const { kind, subject, at } = gap;
  switch (kind) {
    case 'absent':
      return absent(world, gap);
    case 'syntax':
      return unparsed(world, gap);
    case 'budget':
      return atLimit(world, subject as Budget, at);
    case 'name':
      // Each role that the default node may be given is evaluated by itself.
      if (world.start.entryPoint.id === 'node default' && world.project.entryPoints().isRole(normalName(subject)))
        return undefined;
      return {
        ...inCode(
          world,
          at!,
          `${subject} is not known, nor what it declares`,
          'make the data that it comes from visible',
        ),
        quotesValue: subject.includes('${') && isComputed(world, subject, at),
      };
    case 'function': {
      const message = `${subject}() may declare resources or classes that are not seen`;
      return {
        kind: 'code',
        subject: `${subject}()`,
        message,
        help: 'declare them in Puppet code',
        at,
        hides: 'class',
      };
    }
    case 'exported':
      return inCode(
        world,
        at!,
        `the ${subject} resources that other nodes export are not known`,
        'only PuppetDB has them',
      );
    case 'callers':
      if (world.policy.isAlone) return undefined;
      return {
        kind: 'classifier',
        subject: 'ENC',
        message: 'what gives some nodes their classes and parameters is not in the manifests',
        help: 'if an ENC does, save its output for each node as NODE.yaml in a folder, and name that with `--enc`',
        hides: 'class',
      };
    case 'title':
      return undefined;
  }
}

/** `node default` may be there only to refuse the nodes that have no definition. */
function stoppedAt(world: World): Described | undefined {
  const { entryPoint } = world.start;
  const failure = world.alive === NEVER && !world.policy.isAlone ? world.failures.at(-1) : undefined;
  if (!failure || (entryPoint.id === 'node default' && failure.by.kind === 'node')) return undefined;
  const what = 'the evaluation always stops here, so nothing else of that catalog is checked';
  return { ...inCode(world, failure.what.at, what, '`pplint catalog NAME` shows the message'), hides: 'catalog' };
}

/** The host files that keep a key from being missing. */
function strayFiles({ project, start, dataHits }: World, keys: ReadonlySet<KeyInfo>): Described[] {
  if (!start.strayHostFiles?.().length) return [];
  const found = new Set(dataHits.flatMap(({ key, value }) => (value === undefined ? [] : key)));
  return [...keys].flatMap(({ key, files }) => {
    const source = files === 0 || found.has(key) ? undefined : strayWith(project, start, key);
    if (!source) return [];
    const path = relativePath(project.root, source.path);
    return {
      kind: 'hiera_level',
      subject: source.level.name,
      message: `no node definition accounts for ${path}, so it may give any named node the keys that it lacks`,
      help: 'delete the file if its host is gone, or define the node',
      at: { path: source.path, start: 0, end: 0 },
      hides: 'value',
    };
  });
}

/** Of the data that its lookups needed: how many keys each level may hold unseen, and the files that cannot be read or placed. */
function unseenData(world: World): {
  readonly byLevel: Map<string, number>;
  readonly files: Described[];
} {
  const { project, usages } = world;
  const byLevel = new Map<string, number>();
  const paths = new Set<string>();
  const keys = new Set<KeyInfo>();
  for (const { hieraKeys } of usages) for (const key of hieraKeys) keys.add(key);
  for (const { unseenLevels, unreadPaths } of keys) {
    for (const name of unseenLevels) byLevel.set(name, (byLevel.get(name) ?? 0) + 1);
    for (const path of unreadPaths) paths.add(path);
  }
  const files = [...paths].flatMap((path) => project.whyUnread(path) ?? []);
  return {
    byLevel,
    files: [...files.map((spot): Described => ({ ...spot, hides: 'value' })), ...strayFiles(world, keys)],
  };
}

function blindSpotsOf(world: World, unreadData: readonly Described[]): MetBlindSpot[] {
  const met = new Map<string, Described & { uses: number }>();
  const add = (described: Described | undefined): void => {
    if (!described) return;
    const key = `${described.kind} ${described.subject}`;
    const entry = met.get(key);
    if (entry) entry.uses++;
    else met.set(key, { ...described, uses: 1 });
  };
  for (const gap of world.gaps) add(describe(world, gap));
  for (const [budget, at] of world.limitsMet) add(atLimit(world, budget, at));
  if (world.table.all.some(({ when }) => world.conditions.hasStandIn(when)))
    add(atLimit(world, 'conditionSize', undefined));
  for (const { unfollowed } of world.usages) for (const at of unfollowed) add(unfollowedRuby(world, at));
  unreadData.forEach(add);
  add(stoppedAt(world));
  return [...met.values()];
}

function countValues({ attributes, body }: Resource): NonNullable<Examined['values']> {
  const counts = { variables: body?.variables, known: 0, total: 0 };
  const count = (value: Value): void => {
    if (value === undefined || isSkippedText(value)) return;
    counts.total++;
    if (isKnown(value)) counts.known++;
  };
  const parameters = body?.parameters;
  attributes.forEach(({ value }, name) => parameters?.has(name) || count(value));
  parameters?.forEach((_, name) => count(body!.variables.get(name)?.value));
  return counts;
}

export function coverageOf(world: World): CatalogCoverage {
  const values = { known: 0, total: 0 };
  for (const resource of world.table.all) {
    if (resource.realized === NEVER) continue;
    const { examined, body } = resource;
    if (!examined.values || examined.values.variables !== body?.variables) examined.values = countValues(resource);
    values.known += examined.values.known;
    values.total += examined.values.total;
  }
  const { byLevel, files } = unseenData(world);
  const hiddenLookups = world.policy.isAlone ? [] : [...byLevel];
  return { values, classes: world.classes.size, blindSpots: blindSpotsOf(world, files), hiddenLookups };
}
