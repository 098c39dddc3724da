// What each Ruby file of a module defines. The disk cache keeps it, so a run parses only the files that have changed.
import { Lines } from '@pplint/grammar';
import type { TextFile } from '../model.ts';
import { joinPath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { defineProjectQuery } from '../queries/project-query.ts';
import { callsIn, firstArgumentOf, literalOf, nameOf } from '../ruby/literals.ts';
import { parseRuby } from '../ruby/prism.ts';
import { commentAbove, locate } from './documentation.ts';
import type { Plugin, RubyDataType } from './model.ts';
import { readFunction } from './ruby-functions.ts';
import { readResourceType, readTypeExtension } from './ruby-types.ts';

/** A file that cannot be read counts as empty, which leaves its plugin open. */
export const rubyText = (project: Project, path: string): TextFile =>
  project.text(path) ?? { path, text: '', lines: new Lines('') };

/** The value has offsets, which is sound since it rests on the file's whole text. `name` is what Puppet loads it by. */
function defineReader<Value>(
  queryName: string,
  read: (file: TextFile, name: string, project: Project) => Value,
): (project: Project, path: string, name?: string) => Value {
  const ask = defineProjectQuery(queryName, (project, key) => {
    const [path, name] = JSON.parse(key) as [string, string];
    return JSON.stringify(read(rubyText(project, path), name, project));
  });
  return (project, path, name = '') => JSON.parse(ask(project, JSON.stringify([path, name])));
}

export const functionIn = defineReader('Ruby function', (file, name, project) =>
  readFunction(file, name, (callee) => {
    const module = project.module(callee.split('::')[0]!);
    return (
      module &&
      project.text(joinPath(module.directory, `lib/puppet/functions/${callee.replaceAll('::', '/')}.rb`))?.text
    );
  }),
);

export const resourceTypeIn = defineReader('Ruby type', readResourceType);

export const typeExtensionIn = defineReader('Ruby type extension', readTypeExtension);

export const dataTypeIn = defineReader('Ruby data type', (file, name): RubyDataType => {
  const [call] = callsIn(parseRuby(file.text)?.program, /^create_type$/);
  const written = call && firstArgumentOf(call);
  const doc = call && commentAbove(file, call.start);
  return { name: literalOf(written) ?? name, location: locate(file, written), doc, plansOnly: false };
});

export const customFactsIn = defineReader('Ruby facts', (file): Plugin[] => {
  const tree = parseRuby(file.text);
  return callsIn(tree?.program, /^(?:add|define_fact)$/).flatMap((call) => {
    const written = firstArgumentOf(call);
    const name = nameOf(call.receiver) === 'Facter' ? literalOf(written) : undefined;
    const inner = written?.type === 'Symbol' || written?.type === 'String' ? written.contentLoc : null;
    return name === undefined
      ? []
      : { name: name.toLowerCase(), location: locate(file, inner ? tree!.rangeOf(inner) : written) };
  });
});
