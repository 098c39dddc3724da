// The levels that the names in a data folder speak for, where the repository has no hiera.yaml at all.
import type { Inputs } from '../queries/inputs.ts';
import { joinPath } from '../paths.ts';

const HOST_FOLDER = /^(?:nodes?|hosts?|hostnames?|fqdns?|certs?|certnames?|clientcerts?|machines?)$/;
const ROLE_FOLDER = /^roles?$/;
const COMMON_FILE = /^(?:common|global|defaults?)\.ya?ml$/;

/** Paths as `hiera.yaml` would have them. Of the other files, neither the variable nor the rank can be told. */
export function inferredPaths(inputs: Inputs, directory: string): string[] {
  const entries = inputs.list(directory);
  const named = (kind: 'file' | 'directory', pattern: RegExp): string[] =>
    entries.flatMap((entry) => (entry.kind === kind && pattern.test(entry.name) ? entry.name : []));
  const hosts = named('directory', HOST_FOLDER).map((folder) => {
    const hasDomains = inputs.list(joinPath(directory, folder)).some(({ name }) => /^[^.]+\..+\.yaml$/.test(name));
    return `${folder}/%{${hasDomains ? 'trusted.certname' : 'facts.networking.hostname'}}.yaml`;
  });
  return [
    ...hosts,
    ...named('directory', ROLE_FOLDER).map((folder) => `${folder}/%{::role}.yaml`),
    ...named('file', COMMON_FILE).slice(0, 1),
  ];
}
