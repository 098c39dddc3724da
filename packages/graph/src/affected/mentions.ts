// What the evaluation cannot follow is judged by the words in a node's code and data.
import { baseName, type Module, type Project, relativePath } from '@pplint/project';
import { type Footprint, perhaps, strongest, type Test } from './footprint.ts';

export const nameOf = (project: Project, path: string): string => project.autoloadName(path) ?? baseName(path);

/** Tells whether a file's text holds the word. */
export const holding = (project: Project, word: string): ((path: string) => boolean) =>
  project.inputs.memo((path: string) => project.text(path)?.text.includes(word) ?? false);

/** The evaluation does not run ERB, nor follow a name that is handed to a module which is not installed. */
export function mentionTest(project: Project, word: string, among: (footprint: Footprint) => Iterable<string>): Test {
  const holds = holding(project, word);
  return (footprint) => {
    const path = [...among(footprint)].find(holds);
    return path === undefined ? undefined : perhaps(`${nameOf(project, path)} mentions ${word}`);
  };
}

export const erbAndRuby = ({ code, read }: Footprint): string[] =>
  [...code, ...read].filter((path) => /\.e?rb$/.test(path));

/** A Hiera value holds the word, and the node looks up its key, or has a module that is not installed and may. */
export function valueTest(project: Project, word: string, module: Module | undefined): Test {
  const keys = project.inputs.lazy(() =>
    [...project.hiera.dataFiles(), ...(module ? project.hiera.dataFiles(module) : [])]
      .filter(holding(project, word))
      .flatMap((data) => {
        const { text } = project.text(data)!;
        const entries = [...(project.hiera.entries(data)?.values() ?? [])];
        return entries.filter(({ value }) => text.slice(value.start, value.end).includes(word)).map(({ name }) => name);
      }),
  );
  return (footprint) => {
    const isAbsent = (key: string): boolean =>
      footprint.gaps.some(({ kind, subject }) => kind === 'absent' && key.startsWith(`${subject.split('::', 1)[0]}::`));
    const key = keys().find((each) => footprint.keys.has(each) || isAbsent(each));
    return key === undefined ? undefined : perhaps(`looks up ${key}, which names it for some nodes`);
  };
}

/** A node can read any file by its path on the server, or get it from a mount of the file server. */
export function pathTest(project: Project, path: string, module: Module | undefined): Test {
  const name = module ? `${module.name}/${relativePath(module.directory, path)}` : relativePath(project.root, path);
  // A bare name such as `/motd` ends too many paths on the node itself.
  const words = name.includes('/') ? [`/${name}`] : ['environment}', 'production'].map((home) => `${home}/${name}`);
  const tests = words.flatMap((word) => [
    mentionTest(project, word, (footprint) => [...footprint.code, ...erbAndRuby(footprint)]),
    valueTest(project, word, module),
  ]);
  return (footprint) => strongest(tests.map((test) => test(footprint)));
}
