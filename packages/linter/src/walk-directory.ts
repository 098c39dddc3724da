import {
  type GitIgnore,
  type Host,
  isInside,
  joinPath,
  type Obstacle,
  relativePath,
  walkFolder,
} from '@pplint/project';

const CANDIDATE = /\.(?:e?pp|erb|e?ya?ml|json)$|(?:^|\/)(?:Puppetfile|environment\.conf|lib\/.+\.rb)$/;
const SKIPPED = /(?:^|\/)(?:\.[^/]*|node_modules)$/;

export interface Walk {
  /** A folder that bears the name of such a file is among them, since Puppet would try to read it. */
  readonly files: string[];
  /** What could be or hold such a file, and was not entered. */
  readonly obstacles: Obstacle[];
}

export const isCandidate = (path: string): boolean => CANDIDATE.test(path);

/** The files below a directory that could mean something to Puppet, each once, less what git ignores. */
export function walkDirectory(root: string, host: Host, gitIgnore: GitIgnore): Walk {
  const files: string[] = [];
  const obstacles: Obstacle[] = [];
  const links: string[] = [];
  const realRoot = host.realPath(root);
  /** Real paths. A file under two names is checked and rewritten once, and a loop ends. */
  const seen = new Set<string>();
  const isNew = (real: string): boolean => seen.size < seen.add(real).size;

  /** Notes what cannot be read in the folder, and tells whether to enter it. */
  function mayEnter(directory: string, real: string): boolean {
    for (const obstacle of host.obstacles(directory)) {
      const { path, failure } = obstacle;
      // A link to nothing may stand for a folder, unless its name says otherwise.
      const matters = isCandidate(path) || (failure === 'dangling' && !/\.[^/]*$/.test(path));
      if (path === directory || (matters && !SKIPPED.test(path) && !gitIgnore.ignores(path, 'file')))
        obstacles.push(obstacle);
      if (path === directory) return false;
    }
    return isNew(real) && (real === realRoot || !isInside(real, realRoot));
  }

  /** Links are put off, so that a file is found under its own name first. */
  function visit(top: string, realTop: string): void {
    if (!mayEnter(top, realTop)) return;
    walkFolder(host, top, (path, { name, kind, isLink }) => {
      const isWanted = isCandidate(name.endsWith('.rb') ? path : name);
      if ((kind === 'file' && !isWanted) || SKIPPED.test(name) || gitIgnore.ignores(path, kind)) return false;
      if (isLink) {
        links.push(path);
        return false;
      }
      const real = joinPath(realTop, relativePath(top, path));
      if (isWanted && (kind === 'directory' || isNew(real))) files.push(path);
      return kind === 'directory' && mayEnter(path, real);
    });
  }

  visit(root, realRoot);
  for (const path of links) {
    const outside = whyOutside(host, path);
    if (outside) obstacles.push(outside);
    else if (host.kind(path) === 'directory') visit(path, host.realPath(path));
    else if (isNew(host.realPath(path))) files.push(path);
  }
  return { files: files.sort(), obstacles };
}

export function whyOutside(host: Host, file: string): Obstacle | undefined {
  const text = host.read(file);
  return typeof text !== 'string' && text.failure === 'outside' ? { path: file, ...text } : undefined;
}
