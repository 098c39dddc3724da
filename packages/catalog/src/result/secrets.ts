import { derivedSecrets, FileSecrets, hidesValue, Redactor, type Secret, secretsWithin } from '@pplint/analysis';
import { textsIn } from '../values/texts.ts';
import { Choice, Hash, List, Rich, Sensitive, Text, type Transformed, type Value } from '../values/value.ts';
import type { Container } from '../world/container.ts';
import { manifestsOf, type World } from '../world/world.ts';

const templatesOf = ({ usages }: World): Set<string> => new Set(usages.flatMap(({ templates }) => templates));

/** A secret is sought line by line, but what its template says itself, such as `#!/bin/sh`, only within the whole. */
function withoutTemplateLines(world: World, texts: readonly string[]): readonly string[] {
  if (world.policy.skipsText) return texts;
  const written = [...templatesOf(world)].flatMap((path) => world.project.text(path)?.text.split(/\n|<%.*?%>/s) ?? []);
  const open = new Set(written.map((line) => line.trim()));
  return texts.flatMap((text) => {
    const lines = text.split('\n').map((line) => line.trim());
    const whole = lines.filter(Boolean).length > 1 ? [lines.join(' ')] : [];
    return lines.length === 1 ? text : [...whole, ...lines.filter((line) => !open.has(line))];
  });
}

/** The known parts of every value that is Sensitive or has a secret's name, wherever it came from. */
function evaluatedSecrets(world: World, transformed: readonly Transformed[], more: readonly Value[]): Secret[] {
  const texts = new Set<string>();
  // A file or a template may have given it, and may hold a secret anywhere.
  const plain = new Set<string>();
  const [seen, seenAsSecret] = [new Set<object>(), new Set<object>()];
  const visit = (value: Value, isSecret: boolean): void => {
    if (typeof value !== 'object') {
      if (isSecret && typeof value !== 'boolean') texts.add(String(value ?? ''));
      else if (typeof value === 'string' && !world.policy.skipsText) plain.add(value);
      return;
    }
    const visited = isSecret ? seenAsSecret : seen;
    if (visited.has(value)) return;
    visited.add(value);
    if (value instanceof Sensitive) visit(value.value, true);
    else if (value instanceof Rich) visit(value.text, isSecret);
    else if (value instanceof List) for (const item of value.items) visit(item, isSecret);
    else if (value instanceof Choice) for (const option of value.options) visit(option.value, isSecret);
    else if (value instanceof Text) for (const part of value.parts) visit(part, isSecret);
    else if (value instanceof Hash)
      for (const [key, item] of value.entries)
        visit(item, typeof key === 'string' ? hidesValue(key, isSecret) : isSecret);
  };
  // What is computed for a bare `key` is as a rule the name of a setting, such as the title.
  const visitNamed = (named: ReadonlyMap<string, { readonly value: Value }>): void => {
    for (const [name, { value }] of named) visit(value, name !== 'key' && hidesValue(name));
  };

  const scopes = new Set<Container | undefined>([world.top]);
  for (const { attributes, body, declaredBy } of world.table.all) {
    visitNamed(attributes);
    scopes.add(body).add(declaredBy);
  }
  for (const { within } of world.suspects) scopes.add(within);
  for (const scope of scopes) if (scope) visitNamed(scope.variables);
  for (const { inputs } of transformed) for (const input of inputs) visit(input, false);
  visit(world.facts.given, false);
  for (const value of more) visit(value, true);
  return [...withoutTemplateLines(world, [...texts]).map((text) => ({ text })), ...[...plain].flatMap(secretsWithin)];
}

/** A fact such as `ec2_userdata` may hold one anywhere. */
function secretsInFacts(value: Value): Secret[] {
  if (value instanceof Hash) return [...value.entries.values()].flatMap(secretsInFacts);
  if (value instanceof List) return value.items.flatMap(secretsInFacts);
  return typeof value === 'string' ? secretsWithin(value) : [];
}

/** Knows the secrets that the evaluation made, and those written in the files that it used. `more` are secrets too. */
export function redactorOf(world: World, dataPaths: readonly string[], more: readonly Value[] = []): Redactor {
  const { analysis, project } = world;
  const inCode = Array.from(manifestsOf(world), (file) => new FileSecrets(analysis, file));
  const inData = [...new Set([...dataPaths, ...templatesOf(world), world.start.entryPoint.path])].flatMap((path) => {
    const file = /\.e?pp$/.test(path) ? undefined : project.text(path);
    return file ? new FileSecrets(analysis, file) : [];
  });
  const transformed = [...new Set(world.usages.flatMap((usage) => usage.transformed))];
  const ofNode = [
    ...inCode.flatMap(({ evident }) => evident),
    ...evaluatedSecrets(world, transformed, more),
    ...secretsInFacts(world.facts.given),
  ];
  const [lists, sources] = [
    [ofNode, ...inData.map(({ candidates }) => candidates)],
    [...inCode, ...inData],
  ];
  const redactor = new Redactor(analysis, lists, sources);
  const derived = derivedSecrets(
    transformed.map(({ inputs, output }) => ({ inputs: () => inputs.flatMap(textsIn), outputs: textsIn(output) })),
    (text) => redactor.rangesIn(text),
  );
  return new Redactor(analysis, [...lists, derived], sources);
}
