import { checkedAttributes, type PuppetType } from '@pplint/analysis';
import { checkNames } from '../declare/parameters.ts';
import { placeOf, type Resource } from '../declare/resource.ts';
import type { Evaluation } from '../evaluation.ts';
import { declarationOf } from '../faults.ts';
import { useFirstFile } from '../functions/templates.ts';
import { type Condition, NEVER } from '../logic/conditions.ts';
import { expand } from '../values/choices.ts';
import { typeOf } from '../values/types.ts';
import { Choice, flatten } from '../values/value.ts';
import { pathOf } from './autorequire.ts';

// What the compiler and the agent check of each resource of a type that is written in Ruby.

const natives = (run: Evaluation): Resource[] =>
  run.isFinished ? run.table.all.filter(({ type, realized }) => type.native && realized !== NEVER) : [];

export function checkAttributeNames(run: Evaluation): void {
  for (const { type, attributes, at, declaredBy: caller, realized } of natives(run)) {
    checkNames(run, { signature: type.signature!, attributes, at, caller }, realized);
  }
}

function checkValues(run: Evaluation, resource: Resource, attributes: Map<string, PuppetType>, when: Condition): void {
  // Code that was not seen may set defaults, but no module's collector is likely to supply what is wrong here.
  const complete = !resource.isOpen && run.blind === NEVER;
  const title = typeOf(resource.title);
  for (const fault of run.analysis.checkAttributes({ typeName: resource.type.name, title, attributes, complete })) {
    const attribute = fault.attribute === undefined ? undefined : resource.attributes.get(fault.attribute);
    run.suspects.push({
      kind: 'attributeValue',
      at: attribute ? placeOf(attribute, attribute.valueRange) : resource.at,
      when,
      reach: resource.realized,
      within: resource.declaredBy,
      value: attribute ? attribute.value : resource.title,
      detail: () => ({ kind: 'attributeValue', ...fault }),
    });
  }
}

export function checkAttributeValues(run: Evaluation): void {
  let last: Resource | undefined;
  for (const resource of natives(run)) {
    const { type, isOpen, realized } = resource;
    // The titles of one body share their attributes, and only a file's or an exec's title is checked.
    const isRepeat = last?.attributes === resource.attributes && last.type === type && last.realized === realized;
    last = resource;
    if ((isOpen && resource.attributes.size === 0) || (isRepeat && type.name !== 'file' && type.name !== 'exec'))
      continue;
    const attributes = new Map<string, PuppetType>();
    const choices: [string, Choice][] = [];
    const checked = checkedAttributes(type.native!);
    resource.attributes.forEach(({ value }, name) => {
      if (!checked.has(name)) return;
      attributes.set(name, typeOf(value));
      if (value instanceof Choice) choices.push([name, value]);
    });
    checkValues(run, resource, attributes, resource.realized);
    for (const [name, choice] of choices) {
      const whole = attributes.get(name)!;
      for (const option of choice.options) {
        const when = run.conditions.and(resource.realized, option.when);
        if (run.conditions.forCertain(when) !== NEVER)
          checkValues(run, resource, attributes.set(name, typeOf(option.value)), when);
      }
      attributes.set(name, whole);
    }
  }
}

const MODULE_URL = 'puppet:///modules/';

/** The agent fetches the first source that exists, unless the file is to be absent. */
export function checkSources(run: Evaluation): void {
  for (const resource of run.isFinished ? (run.table.types.get('file')?.resources ?? []) : []) {
    const source = resource.attributes.get('source');
    const ensure = resource.get('ensure');
    if (source?.value === undefined || resource.realized === NEVER) continue;
    for (const option of expand(run, source.value, resource.realized)) {
      const names = flatten([option.value]).map((url) =>
        typeof url === 'string' && url.startsWith(MODULE_URL) && !url.includes('%')
          ? url.slice(MODULE_URL.length)
          : undefined,
      );
      if (useFirstFile(run, names, (name) => run.project.findFile(name))) continue;
      const isWanted = ensure === undefined || (typeof ensure === 'string' && ensure !== 'absent');
      // The check of the file finds an address in a literal hash, on a better line.
      if (!isWanted || (source.how === 'spread' && source.path.endsWith('.pp'))) continue;
      run.suspects.push({
        kind: 'missingFile',
        at: placeOf(source, source.valueRange),
        when: run.conditions.and(resource.realized, option.when),
        reach: resource.realized,
        within: resource.declaredBy,
        value: option.value,
        detail: () => ({ kind: 'missingFile', name: names[0]! }),
      });
    }
  }
}

/** Windows ignores case and takes either slash. Puppet does not, so two resources fight over one file. */
export function checkWindowsPaths(run: Evaluation): void {
  const byPath = new Map<string, Resource[]>();
  for (const resource of run.table.types.get('file')?.resources ?? []) {
    const path = pathOf(resource);
    if (path === undefined || !/^(?:[a-z]:[\\/]|\\\\)/i.test(path)) continue;
    const key = path.toLowerCase().replaceAll('\\', '/').replace(/\/$/, '');
    const others = byPath.get(key) ?? [];
    for (const first of others.filter((other) => pathOf(other) !== path)) {
      run.suspects.push({
        kind: 'sameFile',
        at: resource.at,
        when: run.conditions.and(first.realized, resource.realized),
        reach: resource.realized,
        within: resource.declaredBy,
        also: first.declaredBy,
        detail: () => ({
          kind: 'sameFile',
          reference: declarationOf(run, resource).reference,
          first: declarationOf(run, first),
        }),
      });
    }
    if (others.length < 8) byPath.set(key, [...others, resource]);
  }
}
