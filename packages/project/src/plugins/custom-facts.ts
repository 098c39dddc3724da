import type { Range } from '@pplint/grammar';
import type { Files } from '../files.ts';
import type { Module } from '../model.ts';
import { joinPath } from '../paths.ts';
import type { DataEntry } from '../yaml/model.ts';
import { entriesOf } from '../yaml/nodes.ts';
import type { Fact } from './model.ts';

const RUBY_FACT = /^[^#\n]{0,200}?Facter\.(?:add|define_fact)[\s(]+(?::(\w+)|:?["']([\w.-]+)["'])/dgm;
const TEXT_FACT = /^[ \t\uFEFF]*([\w.-]+)=/dgm;
const SCRIPT_FACT = /\b(?:echo|printf?|puts|Write-(?:Output|Host))[ \t(]+(?:-\w+ )?f?["']?(\w+)=/dgi;

function factAt(
  path: string,
  kind: Fact['kind'],
  name: string,
  { start, end }: Range,
  children = new Map<string, Fact>(),
): Fact {
  return { name, kind, location: { path, start, end }, children };
}

function dataFact(path: string, { name, key, value }: DataEntry, prefix = ''): Fact {
  const children = [...entriesOf(value).values()].map(
    (entry) => [entry.name, dataFact(path, entry, `${prefix}${name}.`)] as const,
  );
  return factAt(path, 'external', prefix ? prefix + name : name.toLowerCase(), key, new Map(children));
}

/** The facts that a module's Ruby and `facts.d` name literally. */
export function factsOf(files: Files, { directory }: Module): Fact[] {
  const matching = (path: string, pattern: RegExp, kind: Fact['kind']): Fact[] =>
    [...(files.text(path)?.text.matchAll(pattern) ?? [])].map((match) => {
      const [start, end] = match.indices![1] ?? match.indices![2]!;
      return factAt(path, kind, (match[1] ?? match[2]!).toLowerCase(), { start, end });
    });
  const custom = files
    .below(joinPath(directory, 'lib/facter'))
    .flatMap((path) => (path.endsWith('.rb') ? matching(path, RUBY_FACT, 'custom') : []));
  const external = files.below(joinPath(directory, 'facts.d')).flatMap((path) => {
    if (!/\.(?:ya?ml|json)$/.test(path))
      return matching(path, path.endsWith('.txt') ? TEXT_FACT : SCRIPT_FACT, 'external');
    return [...entriesOf(files.data(path)?.root).values()].map((entry) => dataFact(path, entry));
  });
  return [...custom, ...external];
}
