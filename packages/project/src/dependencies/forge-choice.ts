import type { DataDocument, DataNode } from '../yaml/model.ts';
import { fieldOf, stringOf } from '../yaml/nodes.ts';

export const PUBLIC_FORGE = 'https://forgeapi.puppet.com';

/** What an `r10k.yaml` says of where modules come from. */
export interface R10kSettings {
  readonly baseurl: string | undefined;
  readonly allowsOverride: boolean;
  /** The whole value of the header. */
  readonly authorization: string | undefined;
  readonly proxy: string | undefined;
  readonly defaultRef: string | undefined;
}

/** r10k takes its keys as symbols too. */
const setting = (node: DataNode | undefined, ...path: readonly string[]): DataNode | undefined =>
  path.reduce((parent, name) => fieldOf(parent, name) ?? fieldOf(parent, `:${name}`), node);

export function readR10kSettings({ root }: DataDocument): R10kSettings {
  const override = setting(root, 'forge', 'allow_puppetfile_override');
  return {
    baseurl: stringOf(setting(root, 'forge', 'baseurl')),
    allowsOverride: override?.kind === 'scalar' && override.value === true,
    authorization: stringOf(setting(root, 'forge', 'authorization_token')),
    proxy: stringOf(setting(root, 'forge', 'proxy') ?? setting(root, 'proxy')),
    defaultRef: stringOf(setting(root, 'git', 'default_ref')),
  };
}

/**
 * As r10k chooses, but for one case: with no `baseurl` in sight the `forge` line counts, since the server's settings may
 * allow it, and the names of a private Forge's modules must not go to the public one.
 */
export const chooseForge = (settings: R10kSettings | undefined, forgeLine: string | undefined): string | undefined =>
  settings?.allowsOverride ? (forgeLine ?? settings.baseurl) : (settings?.baseurl ?? forgeLine);

/** @internal The address below which `v3` lies. Undefined unless it is an http or https URL. */
export function forgeUrl(written: string): URL | undefined {
  const text = written.includes('://') ? written : `https://${written}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A `/`, `?` or `#` in a password ends the host early, and leaves the `@` behind.
  if (!url || !/^https?:$/.test(url.protocol) || (url.pathname + url.search + url.hash).includes('@')) return undefined;
  // Puppetfiles often name the Forge's web site, whose API is on another host.
  if (/^forge(?:api)?\.puppet(?:labs)?\.com$/.test(url.hostname)) return new URL(PUBLIC_FORGE);
  url.pathname = url.pathname.replace(/(?:\/v3)?\/*$/, '/');
  return url;
}
