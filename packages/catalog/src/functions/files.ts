// Functions that give the path of a module's file on the server, and those that read data from such a path.
import { types } from '@pplint/analysis';
import {
  type DataDocument,
  isInside,
  type Project,
  readJson,
  readYaml,
  type Resolution,
  toAbsolute,
} from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { bounded, branches, expand } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { flatten, List, Text, Unknown, unlessUnmodelled, UNSURE, type Value } from '../values/value.ts';
import type { Model, Models } from './call.ts';
import { valueIn } from './serializing.ts';

const STRING = types.string();

/** Where the server keeps a module is not known, but which file of the repository such a path stands for is. */
const localPaths = new WeakMap<Unknown, string>();

/** The file that a value from `find_file` or the like stands for, with any text that is put after it. */
export function localPathOf(project: Project, value: Value): string | undefined {
  const [start, rest = '', more] = value instanceof Text ? value.parts : [value];
  const base = start instanceof Unknown ? localPaths.get(start) : undefined;
  if (base === undefined || typeof rest !== 'string' || more !== undefined) return undefined;
  const [path, module] = [toAbsolute(base + rest), project.moduleOf(`${base}/`)];
  return module && isInside(module.directory, path) ? path : undefined;
}

type Find = (project: Project, name: string) => Resolution<string>;

/** Gives the path of the first name that exists, or else undef. */
const finder = (find: Find): Model => ({
  call: (frame, { name: called, values }) =>
    branches(frame, expand(frame, new List(values)), (row) => {
      const names = row instanceof List ? flatten(row.items) : [row];
      const results = names.map((name) => (typeof name === 'string' ? find(frame.project, name) : undefined));
      const index = results.findIndex((result) => result?.status !== 'missing');
      const first = results[index];
      if (index === -1) return undefined;
      if (first?.status !== 'found')
        return frame.unknown(
          results.some((it) => it?.status === 'found') ? STRING : types.union([STRING, types.undef]),
        );
      const path = frame.universe.symbols.named(`${called}('${names[index] as string}')`, STRING);
      localPaths.set(path, first.value);
      return path;
    }),
});

const findModule: Find = (project, name) => {
  const module = project.module(name);
  if (module) return { status: 'found', value: module.directory };
  const found = project.findClass(name);
  return found.status === 'found' ? { status: 'unknown', reason: 'it is a class, and no module' } : found;
};

function load(frame: Frame, path: string | undefined, read: (text: string) => DataDocument, fallback: Value): Value {
  const file = path === undefined ? undefined : frame.project.text(path);
  // A file that is not there may be made on the server.
  if (!file) return frame.unknown();
  frame.trail?.add(file.text);
  frame.usage.files.push(file.path);
  frame.spend(file.text.length >> 4);
  const value = unlessUnmodelled(() => valueIn(read(file.text), fallback));
  return value === UNSURE ? frame.unknown() : bounded(frame, value, 'dataItems');
}

const loader = (read: (text: string) => DataDocument): Model => ({
  call: (frame, { values }) =>
    forEachOption(frame, values, ([path, fallback]) => load(frame, localPathOf(frame.project, path), read, fallback)),
});

export const fileFunctions = (): Models => ({
  find_template: finder((project, name) => project.findTemplate(name)),
  find_file: finder((project, name) => project.findFile(name)),
  module_directory: finder(findModule),
  get_module_path: finder(findModule),
  loadyaml: loader(readYaml),
  loadjson: loader(readJson),
  load_module_metadata: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([name]) => {
        const module = typeof name === 'string' ? frame.project.module(name) : undefined;
        return load(frame, module && `${module.directory}/metadata.json`, readJson, undefined);
      }),
  },
});
