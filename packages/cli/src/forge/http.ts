// The only code in pplint that makes HTTP requests.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@pplint/linter';
import type { Dispatcher } from 'undici';
import { version } from '../version.ts';

export const PARALLEL_REQUESTS = 8;
const MAX_ATTEMPTS = 3;
const MAX_REDIRECTS = 5;
const MAX_RETRY_SECONDS = 30;
const MAX_MEGABYTES = 100;
const TIMEOUT = /^UND_ERR_\w+_TIMEOUT$/;
const DROPPED = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/;

export interface HttpOptions {
  /** For a connection, for an answer, and for each further part of it. */
  readonly timeoutSeconds: number;
  /** In place of the environment's. */
  readonly proxy?: string | undefined;
}

export interface HttpAnswer {
  readonly status: number;
  readonly body: Buffer;
  readonly headers: Dispatcher.ResponseData['headers'];
}

/** For a message. All up to the last `@` of a word may be a password, however badly it is escaped. */
export const withoutLogins = (text: string): string => text.replace(/(:\/\/)\S*@/g, '$1');

/** People write `50%off` where a URL has `50%25off`. */
const unescaped = (text: string): string => process.getBuiltinModule('node:querystring').unescape(text);

export function loginOf({ username, password }: URL): string | undefined {
  return username || password
    ? `Basic ${Buffer.from(unescaped(`${username}:${password}`)).toString('base64')}`
    : undefined;
}

function proxyFrom(name: string, written = process.env[name.toLowerCase()] || process.env[name]): string {
  if (!written) return '';
  const text = written.includes('://') ? written : `http://${written}`;
  if (!/^(?:https?|socks5):/i.test(text) || !URL.canParse(text) || new URL(text).pathname.includes('@'))
    throw new UserError(`${name} is not the address of a proxy`);
  // The library takes only a login that is escaped in full.
  const url = new URL(text);
  for (const part of ['username', 'password'] as const) url[part] = encodeURIComponent(unescaped(url[part]));
  return url.href;
}

async function openDispatcher({ timeoutSeconds, proxy }: HttpOptions): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, Pool } = await import('undici');
  // Its parser is WebAssembly, which V8 would spend longer optimising than a run uses it.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  const timeout = Math.ceil(timeoutSeconds * 1000);
  const [httpProxy, httpsProxy] = ['HTTP_PROXY', 'HTTPS_PROXY'].map((name) =>
    proxy ? proxyFrom("r10k.yaml's proxy", proxy) : proxyFrom(name),
  );
  return new EnvHttpProxyAgent({
    httpProxy: httpProxy!,
    httpsProxy: httpsProxy!,
    // Most proxies open a tunnel only for TLS.
    proxyTunnel: false,
    connections: PARALLEL_REQUESTS,
    connect: { timeout },
    proxyTls: { timeout },
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: timeout }),
    headersTimeout: timeout,
    bodyTimeout: timeout,
  });
}

function secondsToWait({ headers }: HttpAnswer, attempt: number): number {
  const header = String(headers['retry-after']);
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? attempt : Math.max(seconds, 0);
}

/** Its methods throw a UserError. Nothing is loaded before the first request. */
export class Http {
  readonly #options: HttpOptions;
  #dispatcher: Promise<Dispatcher> | undefined;
  readonly #answering = new Set<string>();
  /** A server that has never answered is not waited for again and again. */
  readonly #givenUp = new Map<string, UserError>();

  constructor(options: HttpOptions) {
    this.#options = options;
  }

  /** Follows redirects. The authorization goes to no other server than the first. */
  async get(first: URL, authorization: string | undefined): Promise<HttpAnswer> {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await this.#getPatiently(url, url.origin === first.origin ? authorization : undefined);
      const { location } = answer.headers;
      if (answer.status < 300 || answer.status >= 400 || typeof location !== 'string') return answer;
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (next?.protocol !== 'https:' && next?.protocol !== url.protocol)
        throw new UserError(`${url.origin} redirects to an address that is not https`);
      url = next;
    }
    throw new UserError(`${first.origin} redirects more than ${MAX_REDIRECTS} times`);
  }

  async close(): Promise<void> {
    await this.#dispatcher?.then((dispatcher) => dispatcher.destroy()).catch(() => {});
  }

  async #getPatiently(url: URL, authorization: string | undefined): Promise<HttpAnswer> {
    const { origin } = url;
    for (let attempt = 1; ; attempt++) {
      if (this.#givenUp.has(origin)) throw this.#givenUp.get(origin)!;
      const isLast = attempt === MAX_ATTEMPTS;
      const answer = await this.#getOnce(url, authorization).catch((error: NodeJS.ErrnoException) => {
        if (isLast || !DROPPED.test(error.code ?? '')) throw this.#failure(origin, error);
      });
      if (!answer) continue;
      const { status } = answer;
      if (status !== 429 && (status < 502 || status > 504)) return answer;
      const seconds = secondsToWait(answer, attempt);
      if (!isLast && seconds <= MAX_RETRY_SECONDS) await sleep(seconds * 1000);
      else if (status !== 429) return answer;
      else {
        const when = seconds > 0 ? `in ${seconds} s` : 'later';
        this.#givenUp.set(origin, new UserError(`${origin} limits the rate of requests; try again ${when}`));
        throw this.#givenUp.get(origin)!;
      }
    }
  }

  async #getOnce({ origin, pathname, search }: URL, authorization: string | undefined): Promise<HttpAnswer> {
    const dispatcher = await (this.#dispatcher ??= openDispatcher(this.#options));
    const { statusCode, headers, body } = await dispatcher.request({
      origin,
      path: pathname + search,
      method: 'GET',
      headers: { 'user-agent': `pplint/${version}`, ...(authorization && { authorization }) },
    });
    this.#answering.add(origin);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_MEGABYTES * 2 ** 20)
        throw new UserError(`the download is larger than pplint's limit of ${MAX_MEGABYTES} MB`);
      chunks.push(chunk);
    }
    return { status: statusCode, headers, body: Buffer.concat(chunks) };
  }

  #failure(origin: string, error: NodeJS.ErrnoException): UserError {
    if (error instanceof UserError) return error;
    const named = ['HTTPS_PROXY', 'HTTP_PROXY'].find((name) => process.env[name] || process.env[name.toLowerCase()]);
    const hint = this.#options.proxy ? ' (r10k.yaml names a proxy)' : named ? ` (${named} is set)` : '';
    const failure = new UserError(
      TIMEOUT.test(error.code ?? '')
        ? `${origin} did not answer within ${this.#options.timeoutSeconds} s${hint}`
        : `cannot reach ${origin}: ${withoutLogins(error.message || String(error.code))}${hint}`,
    );
    if (!this.#answering.has(origin)) this.#givenUp.set(origin, failure);
    return failure;
  }
}
