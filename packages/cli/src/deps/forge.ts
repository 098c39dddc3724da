// The only code in pplint that uses the network.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@pplint/linter';
import { Progress, REDRAW_MS } from '../progress.ts';

export const PUBLIC_FORGE = 'https://forgeapi.puppet.com';

const PARALLEL_REQUESTS = 4;
const MAX_ATTEMPTS = 3;
const MAX_RETRY_SECONDS = 30;
/** A module's record holds its whole README and more unless these are left out. */
const UNWANTED_FIELDS = 'readme,changelog,license,reference,tasks,plans';

export interface ForgeModule {
  readonly latest: string | null;
  readonly deprecated: { readonly reason: string | null; readonly successor: string | null } | null;
}

export interface ForgeOptions {
  readonly address: URL;
  readonly userAgent: string;
  readonly timeoutSeconds: number;
}

interface ModuleRecord {
  readonly slug?: unknown;
  readonly current_release?: { readonly version?: unknown } | null;
  readonly deprecated_at?: unknown;
  readonly deprecated_for?: unknown;
  readonly superseded_by?: { readonly slug?: unknown } | null;
  readonly message?: unknown;
}

const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null);

/** Puppetfiles often name the Forge's web site, whose API is on another host. */
export function forgeAddress(written: string): URL {
  const text = written.includes('://') ? written : `https://${written}`;
  const address = URL.canParse(text) ? new URL(text) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    throw new UserError(`'${written}' is not the http or https address of a Forge`);
  return /^forge(?:api)?\.puppet(?:labs)?\.com$/.test(address.hostname) ? new URL(PUBLIC_FORGE) : address;
}

function secondsToWait(response: Response, attempt: number): number {
  const header = response.headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? attempt : Math.max(seconds, 0);
}

async function request(slug: string, options: ForgeOptions): Promise<{ response: Response; body: string }> {
  const { origin, pathname, username, password } = options.address;
  const base = origin + pathname.replace(/(?:\/v3)?\/*$/, '');
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  try {
    const response = await fetch(`${base}/v3/modules/${encodeURIComponent(slug)}?exclude_fields=${UNWANTED_FIELDS}`, {
      headers: {
        'user-agent': options.userAgent,
        accept: 'application/json',
        ...(username && { authorization: `Basic ${login}` }),
      },
      signal: AbortSignal.timeout(Math.ceil(options.timeoutSeconds * 1000)),
    });
    return { response, body: await response.text() };
  } catch (error) {
    const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    if (name === 'TimeoutError')
      throw new UserError(`the Forge at ${origin} did not answer within ${options.timeoutSeconds} s`);
    throw new UserError(`cannot reach the Forge at ${origin}: ${cause?.message || cause?.code || message}`);
  }
}

function recordIn(body: string): ModuleRecord | undefined {
  try {
    return JSON.parse(body) as ModuleRecord | undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the Forge has no such module. */
async function fetchModule(slug: string, options: ForgeOptions, attempt = 1): Promise<ForgeModule | undefined> {
  const { response, body } = await request(slug, options);
  const { status } = response;
  const forge = `the Forge at ${options.address.origin}`;
  if (status === 404 || status === 410) return undefined;
  if (status === 429 || (status >= 502 && status <= 504)) {
    const seconds = secondsToWait(response, attempt);
    if (attempt < MAX_ATTEMPTS && seconds <= MAX_RETRY_SECONDS)
      return sleep(seconds * 1000).then(() => fetchModule(slug, options, attempt + 1));
    if (status === 429)
      throw new UserError(
        `${forge} limits the rate of requests; try again ${seconds > 0 ? `in ${seconds} s` : 'later'}`,
      );
  }
  const record = recordIn(body);
  if (!response.ok)
    throw new UserError(
      `${forge} answered ${status} for ${slug}: ${textOrNull(record?.message) ?? response.statusText}`,
    );
  if (record?.current_release === undefined && record?.slug === undefined)
    throw new UserError(`${forge} did not answer with the JSON of the v3 API`);
  return {
    latest: textOrNull(record.current_release?.version),
    deprecated: record.deprecated_at
      ? { reason: textOrNull(record.deprecated_for), successor: textOrNull(record.superseded_by?.slug) }
      : null,
  };
}

/**
 * Asks for each module by itself, which needs no paging, and which mirrors support too. A module that the Forge lacks
 * maps to undefined. It stops at the first failure, and returns that with what it has.
 */
export async function askForge(
  slugs: readonly string[],
  options: ForgeOptions,
): Promise<{ modules: Map<string, ForgeModule | undefined>; failure: string | undefined }> {
  const modules = new Map<string, ForgeModule | undefined>();
  const waiting = [...slugs];
  let failure: string | undefined;
  const work = async (): Promise<void> => {
    for (let slug = waiting.shift(); slug !== undefined; slug = waiting.shift()) {
      try {
        modules.set(slug, await fetchModule(slug, options));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        failure ??= error.message;
        waiting.length = 0;
      }
    }
  };
  const progress = new Progress();
  const timer = setInterval(() => progress.update('Asking the Forge', modules.size, slugs.length), REDRAW_MS);
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work)).finally(() => {
    clearInterval(timer);
    progress.clear();
  });
  return { modules, failure };
}
