import { type BlindSpot, type GitIgnore, joinPath, type Project, relativePath } from '@pplint/project';
import type { Configuration } from './config/configuration.ts';
import { matchPatterns } from './config/patterns.ts';

/** Negations, hidden folders, those that a build or a test run makes, and those that the PDK's templates list. */
const FOR_FILES_TO_COME =
  /^[!#]|^(?:\.?\/)?(?:\.\w|(?:pkg|vendor|bundle|build|tmp|spec|tests|types|node_modules)(?:\/|$))/;

/**
 * The patterns of paths that name nothing. One that starts with a wildcard guards against files to come, and so does one
 * for a folder that is installed into or ignored.
 */
export function idlePatterns(
  { directory, pathPatterns }: Configuration,
  project: Project,
  gitIgnore: GitIgnore,
): BlindSpot[] {
  const namesSomething = (pattern: string): boolean => {
    const fixed = pattern.replace(/(?:^|\/)[^/]*[*?[\\].*/, '').replace(/^\.?\/|\/$/g, '');
    const path = joinPath(directory, fixed);
    if (
      fixed === '' ||
      FOR_FILES_TO_COME.test(pattern) ||
      project.inputs.kind(path) ||
      project.modulepath().includes(path)
    )
      return true;
    if (gitIgnore.ignoresBelow(directory, path, 'directory') || project.inputs.realPath(path) !== path) return true;
    return !fixed.includes('/') && project.filesBelow(directory).some(matchPatterns(directory, [pattern]));
  };
  const fileOf = (key: string): string =>
    key === 'ignore-paths' ? "puppet-lint's settings" : relativePath(project.root, joinPath(directory, 'pplint.yaml'));
  return pathPatterns
    .filter(({ pattern }) => !namesSomething(pattern))
    .map(({ key, pattern }) => ({
      kind: 'setting',
      subject: pattern,
      message: `${pattern}, under ${key} in ${fileOf(key)}, matches nothing`,
      help: 'correct it, or take it off',
    }));
}
