// A site that gives the module `clock` the parameter `zone`, and so shows which version it is checked against.
import type { Folder } from './scratch.ts';

/** The machine's own must not get the tests' requests. */
export const NO_PROXIES = Object.fromEntries(
  ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'ALL_PROXY', 'PPLINT_FORGE', 'PPLINT_FORGE_TOKEN']
    .flatMap((name) => [name, name.toLowerCase()])
    .map((name) => [name, undefined]),
);

export const clock = (parameter: string) => ({ 'manifests/init.pp': `class clock ($${parameter} = 1) {}\n` });

export const site = (Puppetfile: string) => ({
  Puppetfile,
  'environment.conf': 'modulepath = site:modules\n',
  'manifests/site.pp': 'node default { include profile }\n',
  'site/profile/manifests/init.pp': "class profile {\n  class { 'clock': zone => 2 }\n}\n",
});

export const storeOf = (repo: Folder) => `${repo.path}.home/store`;

export async function errorsIn(repo: Folder): Promise<string[]> {
  const findings: { rule: string; severity: string }[] = JSON.parse((await repo.pplint('--format json')).stdout);
  return findings.flatMap(({ rule, severity }) => (severity === 'error' ? rule : []));
}

export async function git(repo: Folder, words: string) {
  const as = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const env = { GIT_CONFIG_GLOBAL: '/dev/null' };
  const { code, stdout, stderr } = await repo.run('git', [...as, ...words.split(' ')], { env });
  if (code !== 0) throw new Error(stderr);
  return stdout.trim();
}

/** Gives its hash. */
export async function commit(repo: Folder) {
  for (const words of ['init -q -b main', 'add -A', 'commit -q --allow-empty -m change']) await git(repo, words);
  return git(repo, 'rev-parse HEAD');
}
