import { type GitIgnore, type Host, isInside, joinPath, type Obstacle } from '@pplint/project';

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

  function visit(directory: string, real: string): void {
    for (const obstacle of host.obstacles(directory)) {
      const { path, failure } = obstacle;
      if (path === directory) return void obstacles.push(obstacle);
      // A link to nothing may stand for a folder, unless its name says otherwise.
      const matters = isCandidate(path) || (failure === 'dangling' && !/\.[^/]*$/.test(path));
      if (matters && !SKIPPED.test(path) && !gitIgnore.ignores(path, 'file')) obstacles.push(obstacle);
    }
    if (!isNew(real) || (real !== realRoot && isInside(real, realRoot))) return;
    for (const { name, kind, isLink } of host.list(directory)) {
      const isWanted = isCandidate(name.endsWith('.rb') ? joinPath(directory, name) : name);
      if ((kind === 'file' && !isWanted) || SKIPPED.test(name)) continue;
      const path = joinPath(directory, name);
      if (gitIgnore.ignores(path, kind)) continue;
      if (isLink) links.push(path);
      else if (kind === 'directory') visit(path, joinPath(real, name));
      if (isWanted && !isLink && (kind === 'directory' || isNew(joinPath(real, name)))) files.push(path);
    }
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
