// Renaming a parameter leaves its keys behind in the data, so a check of the manifest alone looks there too.
import { FileQuery, type Project, type Results } from '@pplint/project';
import type { Finding } from './finding.ts';
import type { Session } from './session.ts';

const RULE = 'unknown_hiera_parameter';

/** The subject is a class and its parameters. It goes by the text, to spare parsing all data; the rule has the last word. */
const namesOtherParameter = new FileQuery({
  name: 'names another parameter',
  about(subject) {
    const [owner, ...parameters] = subject.split(' ');
    return (text) =>
      text
        .split(`${owner}::`)
        .slice(1)
        .some((rest) => {
          const name = /^\w+(?=['"]?\s*:(?!:))/.exec(rest)?.[0];
          return name !== undefined && !parameters.includes(name);
        });
  },
});

/** A search for each class would then cost more than to check all the data. */
const MAX_SEARCHED_MANIFESTS = 50;

function layersOf(project: Project, manifest: string): (readonly string[])[] {
  const module = project.moduleOf(manifest);
  return (module ? [undefined, module] : [undefined]).map((layer) => project.hiera.dataFiles(layer));
}

function suspectData(project: Project, manifest: string): string[] {
  return project.definitionsIn(manifest).flatMap(({ name, node }) => {
    if (node.type !== 'ClassDefinition') return [];
    const subject = [name, ...(node.parameters?.items.map(({ variable }) => variable.name) ?? [])].join(' ');
    return layersOf(project, manifest).flatMap((files) => namesOtherParameter.find(project, subject, files));
  });
}

/** The findings on keys for the classes of the named manifests, in data that is not among the checked files. */
export function orphanedKeys(
  session: Session,
  named: readonly string[],
  checked: readonly string[],
  results: Results | undefined,
): Finding[] {
  if (!session.configuration.enabledRules.some(({ rule }) => rule.name === RULE)) return [];
  const files = new Set(checked);
  const manifests = new Set(named.filter((path) => path.endsWith('.pp') && files.has(path)));
  const { project } = session;
  const suspectsOf = (path: string): string[] =>
    results ? results.get(`suspect data of ${path}`, () => suspectData(project, path)) : suspectData(project, path);
  const data =
    manifests.size > MAX_SEARCHED_MANIFESTS
      ? [...new Set([...manifests].flatMap((path) => layersOf(project, path)))].flat()
      : [...manifests].flatMap(suspectsOf);
  return [...new Set(data)]
    .filter((path) => !files.has(path) && session.isOwn(path))
    .flatMap((path) => session.fileOutcome(path, results).findings)
    .filter(({ rule, related }) => rule === RULE && related.some(({ path }) => manifests.has(path)));
}
