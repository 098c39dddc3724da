// Which Forge is asked, and who is given a token.
import { UserError } from '@pplint/linter';
import {
  chooseForge,
  diskHost,
  forgeUrl,
  type Project,
  PUBLIC_FORGE,
  type R10kSettings,
  readR10kSettings,
  readYaml,
} from '@pplint/project';
import type { Options, Values } from '../command.ts';
import { Forge } from './forge.ts';
import { Http, loginOf } from './http.ts';

const DEFAULT_TIMEOUT_SECONDS = 15;
const MAX_TIMEOUT_SECONDS = 3600;
/** r10k reads the first that exists, unless the working directory has one. */
const SYSTEM_SETTINGS = ['/etc/puppetlabs/r10k/r10k.yaml', '/etc/r10k.yaml'];

export const FORGE_OPTIONS = {
  forge: { value: 'URL', help: "The Forge to ask, instead of r10k.yaml's, the Puppetfile's or the public one" },
  timeout: { value: 'SECONDS', help: `How long to wait for each answer (default ${DEFAULT_TIMEOUT_SECONDS})` },
} as const satisfies Options;

type ForgeValues = Values<typeof FORGE_OPTIONS>;

export function timeoutOf({ timeout }: ForgeValues): number {
  const seconds = Number(timeout ?? DEFAULT_TIMEOUT_SECONDS);
  if (seconds >= 0.001 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new UserError(`--timeout takes a number of seconds up to ${MAX_TIMEOUT_SECONDS}, not '${timeout}'`);
}

export const forgeOfUser = (values: ForgeValues): string | undefined =>
  values.forge ?? (process.env.PPLINT_FORGE || undefined);

function systemSettings(): R10kSettings | undefined {
  const path = SYSTEM_SETTINGS.find((each) => diskHost.kind(each));
  if (!path) return undefined;
  const text = diskHost.read(path);
  const document = typeof text === 'string' ? readYaml(text) : undefined;
  if (document?.readable) return readR10kSettings(document);
  throw new UserError(`${path} cannot be read, and may name a private Forge; give the address with --forge`);
}

function addressOf(written: string): URL {
  const url = forgeUrl(written);
  if (url) return url;
  const shown = written.replace(/^(\w+:\/\/)?.*@/s, '$1');
  const hint = shown === written ? '' : '; in a password, write / as %2F, ? as %3F and # as %23';
  throw new UserError(`'${shown}' is not the http or https address of a Forge${hint}`);
}

/** Throws a UserError. Close it after use. */
export function openForge(project: Project, values: ForgeValues): Forge {
  const { r10k, forgeLine, puppetfile } = project.wishes();
  const named = forgeOfUser(values);
  const settings = named === undefined ? (r10k ?? systemSettings()) : undefined;
  const isLineUnread = puppetfile && !forgeLine && /^\s*forge\b/m.test(project.text(puppetfile.path)!.text);
  if (named === undefined && isLineUnread && (!settings?.baseurl || settings.allowsOverride))
    throw new UserError("the Puppetfile's forge line is Ruby that pplint does not run; give the address with --forge");

  const address = addressOf(named ?? chooseForge(settings, forgeLine) ?? PUBLIC_FORGE);
  // Whoever can change a repository's files can name any server in them, and must not get the user's token by that.
  const isOfSettings = address.href === forgeUrl(settings?.baseurl ?? PUBLIC_FORGE)?.href;
  const isUsersChoice = named !== undefined || (!r10k && settings?.baseurl !== undefined && isOfSettings);
  const token = process.env.PPLINT_FORGE_TOKEN?.trim() || undefined;
  const ofUser = token && isUsersChoice ? (token.includes(' ') ? token : `Bearer ${token}`) : undefined;
  const ofSettings = isOfSettings || (r10k && settings?.allowsOverride) ? settings?.authorization : undefined;
  const authorization = ofUser ?? ofSettings ?? loginOf(address);
  if (/[^ -~]/.test(authorization ?? '')) throw new UserError("the Forge's token has a character that no token has");
  const http = new Http({ timeoutSeconds: timeoutOf(values), proxy: settings?.proxy });
  const hint = isUsersChoice
    ? 'PPLINT_FORGE_TOKEN can hold a token'
    : 'PPLINT_FORGE_TOKEN is sent only to a Forge that you name with --forge or PPLINT_FORGE';
  return new Forge(http, address, authorization, authorization && (ofUser || !token) ? undefined : hint);
}
