import { type HieraLayer, nameKindOf, type Project, soundsLikeRole } from '@pplint/project';

/** What may set a root key of Hiera, whatever the node. */
export interface KeyInfo {
  readonly key: string;
  /** Nothing can set it. */
  readonly isAbsent: boolean;
  /** How many files set it. */
  readonly files: number;
  /** The file of a host or a role sets it. */
  readonly isSetForSome: boolean;
  /** For each level that may hold it unseen, the name of that. Empty for what lies beyond the levels. */
  readonly unseenLevels: readonly string[];
  /** The files that may hold it, or place it, and cannot be read. */
  readonly unreadPaths: readonly string[];
}

const isOfHostOrRole = ({ source }: HieraLayer): boolean =>
  source?.bindings.some(
    ({ variable }) => nameKindOf(variable) ?? soundsLikeRole(variable.keys.at(-1) ?? variable.name),
  ) ?? false;

export function keyInfoOf(project: Project, key: string): KeyInfo {
  const { hiera } = project;
  const layers = hiera.layers(key);
  const opaque = layers.filter((layer) => layer.kind === 'opaque');
  const unseenLevels = opaque.flatMap(({ source, level }) => (source ? [] : (level?.name ?? '')));
  const unreadPaths = opaque.flatMap(({ source }) => source?.path ?? []);
  if (unseenLevels.length > 0) {
    const module = project.module(key.slice(0, Math.max(key.indexOf('::'), 0)));
    for (const config of [hiera.config(), hiera.config(module)])
      if (config?.readable === false) unreadPaths.push(config.path);
  }
  const files = layers.filter(({ source }) => source).length;
  return {
    key,
    isAbsent: hiera.index.layers(key).length === 0,
    files,
    isSetForSome: layers.some(isOfHostOrRole),
    unseenLevels,
    unreadPaths,
  };
}
