// What stands behind a name whose code is not evaluated: a module's pin, a fact's source, the bytes of a file.
import { perObject } from '@pplint/base/collections';
import { defineProjectQuery, digestOf, type Project } from '@pplint/project';
import { printOfData, keysLike } from './data.ts';

/** They have no namespace, and nearly every site has them from stdlib. */
const TYPES_OF_STDLIB = new Set(['anchor', 'file_line']);

export const moduleNameOf = (name: string): string => name.split('::', 1)[0]!;

/** Of the module that is not installed. */
export function pinOf(project: Project, module: string): { readonly print: string; readonly text: string | undefined } {
  const { declaration, version } = project.moduleStatuses().get(module) ?? {};
  const { origin, url, ref } = declaration ?? {};
  const text = ref?.value ?? version ?? declaration?.version?.value;
  return { print: digestOf(JSON.stringify([origin, url, text, project.puppetfile()?.forge])), text };
}

/** The modules that are not installed, and may define the class, type or function. */
export function absentHomesOf(project: Project, name: string, isOfStdlib = TYPES_OF_STDLIB.has(name)): string[] {
  if (name.includes('::')) return project.module(moduleNameOf(name)) ? [] : [moduleNameOf(name)];
  const absent = project.absentModules().map((it) => it.name);
  const home = absent.find((it) => (isOfStdlib ? it === 'stdlib' : name === it || name.startsWith(`${it}_`)));
  return home ? [home] : isOfStdlib ? [] : absent;
}

const fileDigests = perObject(({ inputs }: Project) =>
  inputs.memo((path: string) => {
    const text = inputs.read(path);
    return typeof text === 'string' ? digestOf(text) : (text.digest ?? text.failure);
  }),
);

export const printOfFile = (project: Project, path: string): string => fileDigests(project)(path);

/** Whatever the node. */
const dataOfModule = defineProjectQuery('data of an absent module', (project, module) => {
  const entries = keysLike(project, [`${module}::`, undefined]).map((key) => [
    key,
    project.hiera
      .layers(key)
      .map((layer) => layer.kind === 'entry' && printOfData(project, layer.source.path, layer.entry.value)),
  ]);
  return digestOf(JSON.stringify(entries));
});

/** Of an unknown that has nothing but a name, such as a fact or a variable of a class that is not installed. */
export function printOfName(project: Project, label: string): unknown {
  const [, module] = /^\$(\w+)::/.exec(label) ?? [];
  if (module && module !== 'settings' && !project.module(module))
    return [label, pinOf(project, module).print, dataOfModule(project, module)];
  const [, inFacts, bare] = /^\$(?:facts\['([^']+)'\]|(\w+)$)/.exec(label) ?? [];
  const source = (inFacts ?? bare) && project.findFact((inFacts ?? bare)!)?.location;
  return source ? [label, printOfFile(project, source.path)] : label;
}
