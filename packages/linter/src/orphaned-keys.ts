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

function suspectData(project: Project, manifest: string): string[] {
  const module = project.moduleOf(manifest);
  const layers = module ? [undefined, module] : [undefined];
  return project.definitionsIn(manifest).flatMap(({ name, node }) => {
    if (node.type !== 'ClassDefinition') return [];
    const subject = [name, ...(node.parameters?.items.map(({ variable }) => variable.name) ?? [])].join(' ');
    return layers.flatMap((layer) => namesOtherParameter.find(project, subject, project.hiera.dataFiles(layer)));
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
  const data = [...manifests].flatMap((path) => {
    const find = (): string[] => suspectData(session.project, path);
    return results ? results.get(`suspect data of ${path}`, find) : find();
  });
  return [...new Set(data)]
    .filter((path) => !files.has(path) && session.isOwn(path))
    .flatMap((path) => session.fileOutcome(path, results).findings)
    .filter(({ rule, related }) => rule === RULE && related.some(({ path }) => manifests.has(path)));
}
