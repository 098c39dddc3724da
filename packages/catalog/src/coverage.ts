// How much of one catalog the evaluation saw, and what kept it from seeing the rest.
import { type BlindSpot, type Location, relativePath } from '@pplint/project';
import { type Budget, BUDGETS } from './budgets.ts';
import type { Evaluation } from './evaluation.ts';
import { NEVER } from './logic/conditions.ts';
import type { CatalogCoverage, Gap, MetBlindSpot } from './model.ts';
import { isKnown, type Value } from './values/value.ts';

type Described = BlindSpot & Pick<MetBlindSpot, 'hides'>;

const IN_FULL = '`pplint catalog NAME` evaluates one in full';
const SPLIT_IT = 'split the work, or move it into a Ruby function';

function lineOf({ project }: Evaluation, { path, start }: Location): string {
  return `${relativePath(project.root, path)}:${project.text(path)?.lines.lineAt(start) ?? 1}`;
}

function inCode(run: Evaluation, at: Location, what: string, help: string): Described {
  const subject = lineOf(run, at);
  return { kind: 'code', subject, message: `${subject}: ${what}`, help, at, hides: 'class' };
}

function absent(run: Evaluation, { subject: name, at }: Gap): Described | undefined {
  const { project, analysis } = run;
  const isFunction = name.endsWith('()');
  const found = isFunction ? analysis.findFunction(name.slice(0, -2)) : project.findClass(name);
  // What is certain to be missing is a finding.
  if (found.status !== 'unknown') return undefined;
  const module = found.absentModule;
  const isClass = run.classes.has(name);
  if (module && (isClass || name.includes('::') || project.moduleStatuses().has(module))) {
    const message = `the module ${module} is not installed`;
    return {
      kind: 'module',
      subject: module,
      message,
      help: 'install it, or put it on the modulepath',
      hides: 'class',
    };
  }
  // A name without a namespace does not tell which module has it.
  const message = `${isFunction ? `the function ${name}` : `the resource type ${name}`} is in no installed module`;
  return { kind: 'code', subject: name, message, help: 'install the module that has it', at, hides: 'class' };
}

function unparsed(run: Evaluation, { subject: name, at }: Gap): Described {
  const { project } = run;
  const found = name.endsWith('()') ? project.findFunction(name.slice(0, -2)) : project.findClass(name);
  const path =
    found.status === 'found' ? found.value.file.path : found.status === 'unknown' ? found.brokenFile : at?.path;
  const unread = path === undefined ? undefined : project.whyUnread(path);
  if (unread) return { ...unread, hides: 'class' };
  const reason = found.status === 'unknown' ? found.reason : 'it does not parse';
  return inCode(run, at!, `${name} cannot be loaded: ${reason}`, 'mend that file');
}

function skimmed(subject: string, message: string, hides: MetBlindSpot['hides']): Described {
  return { kind: 'skimmed', subject, message, help: IN_FULL, hides };
}

function atLimit(run: Evaluation, budget: Budget, at: Location | undefined): Described {
  const { kind, name } = run.start.entryPoint;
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
  const place = at ? lineOf(run, at) : whole;
  switch (budget) {
    case 'fullNodes':
    case 'nodeCode':
      return skimmed(
        'nodes',
        'on a site this large, nodes get only an outline of the classes that they share',
        'catalog',
      );
    case 'aloneCode':
      return skimmed('classes', 'a class that no node gets is evaluated with only a part of what it declares', 'class');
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
    case 'dataItems':
      return gaveUp(place, `a value from Hiera is past pplint's limit of ${limit} items, and is not checked`, 'class');
    case 'recursion':
      return inCode(run, at!, 'the recursion is not followed to its end', 'give it arguments that are known');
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

function describe(run: Evaluation, gap: Gap): Described | undefined {
  const { kind, subject, at } = gap;
  switch (kind) {
    case 'absent':
      return absent(run, gap);
    case 'syntax':
      return unparsed(run, gap);
    case 'budget':
      return atLimit(run, subject as Budget, at);
    case 'name':
      return inCode(
        run,
        at!,
        `${subject} is not known, nor what it declares`,
        'make the data that it comes from visible',
      );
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
        run,
        at!,
        `the ${subject} resources that other nodes export are not known`,
        'only PuppetDB has them',
      );
    case 'callers':
      if (run.start.isAlone) return undefined;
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
function stoppedAt(run: Evaluation): Described | undefined {
  const { entryPoint, isAlone } = run.start;
  const failure = run.alive === NEVER && !isAlone ? run.failures.at(-1) : undefined;
  if (!failure || (entryPoint.id === 'node default' && failure.within.kind === 'node')) return undefined;
  const what = 'the evaluation always stops here, so nothing else of that catalog is checked';
  return { ...inCode(run, failure.at, what, '`pplint catalog NAME` shows the message'), hides: 'catalog' };
}

function hiddenLookups({ project, hieraKeys }: Evaluation): Map<string, number> {
  const byLevel = new Map<string, number>();
  for (const key of hieraKeys) {
    for (const layer of project.hiera.layers(key)) {
      if (layer.kind !== 'opaque' || layer.source) continue;
      const name = layer.level?.name ?? '';
      byLevel.set(name, (byLevel.get(name) ?? 0) + 1);
    }
  }
  return byLevel;
}

/** The files that a lookup needed, and that cannot be read. */
function unreadData({ project, hieraKeys }: Evaluation): Described[] {
  const { hiera } = project;
  const paths = new Set<string>();
  for (const key of hieraKeys) {
    for (const { kind, source } of hiera.layers(key)) {
      if (kind !== 'opaque') continue;
      const configs = source ? [] : [hiera.config(), hiera.config(project.module(key.split('::', 1)[0]!))];
      for (const config of configs) if (config?.readable === false) paths.add(config.path);
      if (source) paths.add(source.path);
    }
  }
  return [...paths].flatMap((path) => project.whyUnread(path) ?? []).map((spot) => ({ ...spot, hides: 'value' }));
}

function blindSpotsOf(run: Evaluation): MetBlindSpot[] {
  const met = new Map<string, Described & { uses: number }>();
  const add = (described: Described | undefined): void => {
    if (!described) return;
    const key = `${described.kind} ${described.subject}`;
    const entry = met.get(key);
    if (entry) entry.uses++;
    else met.set(key, { ...described, uses: 1 });
  };
  for (const gap of run.gaps) add(describe(run, gap));
  for (const [budget, at] of run.limitsMet) add(atLimit(run, budget, at));
  if (run.conditions.hasGivenUp) add(atLimit(run, 'conditionSteps', undefined));
  for (const each of unreadData(run)) add(each);
  add(stoppedAt(run));
  return [...met.values()];
}

export function coverageOf(run: Evaluation): CatalogCoverage {
  const values = { known: 0, total: 0 };
  const count = (value: Value): void => {
    if (value === undefined) return;
    values.total++;
    if (isKnown(value)) values.known++;
  };
  for (const { attributes, realized, body } of run.table.all) {
    if (realized === NEVER) continue;
    const parameters = body?.parameters;
    attributes.forEach(({ value }, name) => parameters?.has(name) || count(value));
    parameters?.forEach((_, name) => count(body!.variables.get(name)?.value));
  }
  const lookups = run.start.isAlone ? [] : [...hiddenLookups(run)];
  return { values, classes: run.classes.size, blindSpots: blindSpotsOf(run), hiddenLookups: lookups };
}
