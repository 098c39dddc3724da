import { STATUS_CODES } from 'node:http';
import { UserError } from '@pplint/linter';
import { isForgeVersion } from '@pplint/project';
import type { Http, HttpAnswer } from './http.ts';

/** A record holds a whole README and more unless these are left out. */
const LEAN = 'exclude_fields=readme,changelog,license,reference,tasks,plans';
const MAX_PAGES = 50;

export interface ForgeModule {
  readonly latest: string | null;
  readonly deprecated: { readonly reason: string | null; readonly successor: string | null } | null;
}

export interface ForgeRelease {
  readonly version: string;
  /** As its `metadata.json` has them. */
  readonly dependencies: readonly { readonly name: string; readonly range: string | undefined }[];
}

/** Any server may have sent it. */
type Json = { readonly [field: string]: Json | undefined };

const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null);
const listOf = (value: unknown): readonly (Json | null)[] => (Array.isArray(value) ? value : []);

function jsonIn({ body }: HttpAnswer): Json | undefined {
  try {
    return JSON.parse(body.toString()) ?? undefined;
  } catch {
    return undefined;
  }
}

export const checksumOf = (algorithm: string, bytes: Buffer): string =>
  process.getBuiltinModule('node:crypto').hash(algorithm, bytes);

/** The v3 API. A slug is `owner-name`. Its methods throw a UserError. */
export class Forge {
  readonly http: Http;
  readonly #base: URL;
  readonly #authorization: string | undefined;
  readonly #hint: string | undefined;
  #hasFoundAny = false;
  #probe: Promise<HttpAnswer> | undefined;

  /** `hint` is for when access is refused. */
  constructor(http: Http, { origin, pathname }: URL, authorization: string | undefined, hint: string | undefined) {
    this.http = http;
    this.#base = new URL(origin + pathname);
    this.#authorization = authorization;
    this.#hint = hint;
  }

  get #name(): string {
    return `the Forge at ${this.#base.href.replace(/\/$/, '')}`;
  }

  /** Undefined if the Forge has no such module. */
  async module(slug: string): Promise<ForgeModule | undefined> {
    const record = await this.#record(`/v3/modules/${encodeURIComponent(slug)}?${LEAN}`, 'current_release', 'slug');
    return (
      record && {
        latest: textOrNull(record.current_release?.version),
        deprecated: record.deprecated_at
          ? { reason: textOrNull(record.deprecated_for), successor: textOrNull(record.superseded_by?.slug) }
          : null,
      }
    );
  }

  async latest(slug: string): Promise<string> {
    const module = await this.module(slug);
    if (module?.latest && isForgeVersion(module.latest)) return module.latest;
    throw module ? new UserError(`${this.#name} has no release of ${slug}`) : await this.#lack(slug);
  }

  /** At least one. */
  async releases(slug: string): Promise<ForgeRelease[]> {
    const records: (Json | null)[] = [];
    let next: string | null = `/v3/releases?module=${encodeURIComponent(slug)}&limit=100&${LEAN}`;
    for (let page = 0; next !== null && page < MAX_PAGES; page++) {
      const record = await this.#record(next, 'results');
      records.push(...listOf(record?.results));
      next = textOrNull(record?.pagination?.next);
    }
    const releases = records.flatMap((record) => {
      const version = textOrNull(record?.version ?? record?.metadata?.version);
      if (!version || !isForgeVersion(version) || record!.deleted_at) return [];
      const dependencies = listOf(record!.metadata?.dependencies).flatMap((each) => {
        const name = textOrNull(each?.name);
        return name ? { name, range: textOrNull(each!.version_requirement ?? each!.version_range) ?? undefined } : [];
      });
      return { version, dependencies };
    });
    if (releases.length === 0) throw await this.#lack(slug);
    return releases;
  }

  /** The archive, once it has matched its checksum. */
  async download(slug: string, version: string): Promise<Buffer> {
    const record = await this.#record(`/v3/releases/${encodeURIComponent(`${slug}-${version}`)}?${LEAN}`, 'file_uri');
    const answer = record && (await this.#get(String(record.file_uri)));
    if (!answer) throw await this.#lack(`${slug} ${version}`);
    // Older mirrors have only MD5, which r10k takes too.
    const algorithm = ['sha256', 'md5'].find((each) => textOrNull(record[`file_${each}`]));
    if (!algorithm) throw new UserError(`${this.#name} gives no checksum for it`);
    if (checksumOf(algorithm, answer.body) !== String(record[`file_${algorithm}`]).toLowerCase())
      throw new UserError(`the download does not match its ${algorithm.toUpperCase()} checksum`);
    return answer.body;
  }

  /** A wrong address gives "not found" too, for everything. Throws if that is the likelier cause. */
  async checkAddress(): Promise<void> {
    if (this.#hasFoundAny) return;
    this.#probe ??= this.http.get(this.#urlOf(`/v3/releases?limit=1&${LEAN}`), this.#authorization);
    if (!jsonIn(await this.#probe)?.results && !this.#hasFoundAny)
      throw new UserError(`${this.#name} has none of the modules; is that the address below which /v3 lies?`);
  }

  async #lack(what: string): Promise<UserError> {
    await this.checkAddress();
    return new UserError(`${this.#name} has no ${what}`);
  }

  /** A path that the API gives lies below the base, unless it starts with the base's own. */
  #urlOf(reference: string): URL {
    const relative = reference.startsWith(this.#base.pathname) ? reference : reference.replace(/^\//, '');
    const url = URL.canParse(relative, this.#base.href) ? new URL(relative, this.#base) : undefined;
    if (url && /^https?:$/.test(url.protocol)) return url;
    throw new UserError(`${this.#name} gives an address that is not http or https`);
  }

  /** Undefined for "not found". */
  async #get(reference: string): Promise<HttpAnswer | undefined> {
    const url = this.#urlOf(reference);
    const answer = await this.http.get(url, url.origin === this.#base.origin ? this.#authorization : undefined);
    const { status } = answer;
    if (status === 404 || status === 410) return undefined;
    if (status === 200) return answer;
    // A server's own words may quote what it was sent.
    const hint = (status === 401 || status === 403) && this.#hint ? `; ${this.#hint}` : '';
    throw new UserError(`${this.#name} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() + hint);
  }

  /** It must have one of the fields. */
  async #record(reference: string, ...fields: readonly string[]): Promise<Json | undefined> {
    const answer = await this.#get(reference);
    if (!answer) return undefined;
    const record = jsonIn(answer);
    if (fields.every((field) => record?.[field] === undefined))
      throw new UserError(`${this.#name} did not answer with the JSON of the v3 API`);
    this.#hasFoundAny = true;
    return record;
  }
}
