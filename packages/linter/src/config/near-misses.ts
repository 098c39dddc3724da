import { type Host, joinPath, relativePath } from '@pplint/project';

/** `pplint.json` is not among them, since reports and baselines are called so. */
const NEAR_MISSES = [
  [
    'pplint.yaml',
    /^\.?pp[-_]?lint(?:rc(?:\.\w+)?|\.config\.\w+|\.(?:ya?ml(?:\.txt)?|toml|conf|rc))$|^\.pplint\.json$/i,
  ],
  ['.puppet-lint.rc', /^\.?puppet[-_]?lint[-_.]?rc$/i],
] as const;

/** A notice for each file in the directory that was meant to hold settings, and is not read. */
export function nearMissesIn(host: Host, directory: string, cwd: string): string[] {
  return NEAR_MISSES.flatMap(([right, pattern]) => {
    const wanted = joinPath(directory, right);
    const exists = host.kind(wanted) === 'file';
    if (!exists && (host.kind(wanted) || host.realPath(wanted) !== wanted))
      return `${relativePath(cwd, wanted)} is not read: it is not a file, nor a link to one`;
    return host
      .list(directory)
      .filter(({ name, kind }) => kind === 'file' && pattern.test(name) && !(exists && name.toLowerCase() === right))
      .map(({ name }) => `${relativePath(cwd, joinPath(directory, name))} is not read: the name must be ${right}`);
  });
}
