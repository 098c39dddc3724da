import { diskHost, joinPath } from '@pplint/project';
import { shown } from '../files.ts';
import { git } from '../git/git.ts';
import { harmless, print } from '../terminal.ts';
import type { Changes } from './changes.ts';
import type { Layout } from './layout.ts';
import { githubWorkflow, gitlabJobs, type Job } from './templates.ts';
import { contentOf, withKeys } from './yaml-additions.ts';

export type Service = 'github' | 'gitlab';

const GITLAB_FILE = '.gitlab-ci.yml';
const WORKFLOWS = '.github/workflows';

/** By the files that the repository has, or else by its remotes. With no remote on any server, GitHub is the guess. */
export function servicesOf({ top }: Layout): Service[] {
  const files = { github: WORKFLOWS, gitlab: GITLAB_FILE };
  const services = ['github', 'gitlab'] as const;
  const inUse = services.filter((service) => diskHost.kind(joinPath(top, files[service])));
  if (inUse.length > 0) return inUse;
  const remotes = git(top, ['remote', '--verbose']).toString();
  const hosts = [...remotes.matchAll(/\t(?:\w+:\/\/)?(?:[^\s@/]+@)?([\w.-]{2,})(?::(?!\/\/)|(?<=:\/\/\S+)\/)/g)];
  return hosts.length === 0
    ? ['github']
    : services.filter((service) => hosts.some(([, host]) => host!.includes(service)));
}

/** GitLab refuses a whole pipeline for a job whose stage it lacks. `.pre` always exists, and `test` does by default. */
function stageFor({ stages, include }: Readonly<Record<string, unknown>>): string | undefined {
  if (!Array.isArray(stages)) return include === undefined && stages === undefined ? undefined : '.pre';
  const names = stages.flat().map(String);
  return names.find((name) => /lint|syntax|valid|check|test/i.test(name)) ?? names[0] ?? '.pre';
}

function filesOf(service: Service, top: string): string[] {
  const folder = joinPath(top, WORKFLOWS);
  return service === 'gitlab'
    ? [joinPath(top, GITLAB_FILE)]
    : diskHost.list(folder).map(({ name }) => joinPath(folder, name));
}

/** `prepareJob` is called only if a job is missing, since it may add pplint's package to the repository. */
export async function addJob(
  service: Service,
  { top }: Layout,
  prepareJob: () => Promise<Job>,
  changes: Changes,
): Promise<void> {
  const existing = filesOf(service, top).find((path) => /^[^#\n]*\bpplint\b/m.test(changes.textOf(path)));
  if (existing) return print(`${harmless(shown(existing))} runs pplint already.\n`);
  const job = await prepareJob();
  if (service === 'github')
    return changes.add(joinPath(top, `${WORKFLOWS}/pplint.yml`), 'the jobs', githubWorkflow(job));
  const path = joinPath(top, GITLAB_FILE);
  const jobs = gitlabJobs(job, stageFor(contentOf(changes.textOf(path)) ?? {}));
  return changes.add(path, 'the jobs', jobs, withKeys(jobs));
}
