// Git modules come through the user's own git, so that their keys, helpers and rewritten addresses work.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { UserError } from '@pplint/linter';
import { describeSystemError } from '@pplint/project';
import { withoutLogins } from '../forge/http.ts';

const MAX_MINUTES = 10;
/** Hooks are run with these set, and they would turn git to the user's own repository. */
const OF_A_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|(?:ALTERNATE_)?OBJECT_DIRECTOR\w+|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH)$/;
const SETTINGS = ['protocol.ext.allow=never', 'core.hooksPath=/dev/null', 'gc.auto=0', 'maintenance.auto=false'];
/** Outranks a module's own attributes, which could drop files or have a filter run on them. */
const AS_COMMITTED = '* -export-ignore -export-subst -filter -text -ident -working-tree-encoding\n';

export interface RemoteRef {
  readonly name: string;
  readonly commit: string;
}

/** The cause is on the first lines, and advice follows. */
function causeIn(stderr: string): string {
  const lines = stderr.split(/\r?\n/).filter((line) => /\w/.test(line) && !/^(?:warning|hint):/i.test(line));
  const fatal = lines.findIndex((line) => line.startsWith('fatal:'));
  const told = fatal < 0 ? lines.slice(-2) : lines.slice(Math.max(fatal - 1, 0), fatal + 1);
  return withoutLogins(told.map((line) => line.trim().replace(/^(?:fatal|error): /, '')).join(' '));
}

/** One repository, of which only what is needed is fetched. Its methods throw a UserError. */
export class Remote {
  readonly #url: string;
  readonly #scratchPath: () => string;
  #refs: Promise<Map<string, string>> | undefined;
  #whole: Promise<string> | undefined;

  constructor(url: string, scratchPath: () => string) {
    if (/^-|\p{Cc}|^$/u.test(url)) throw new UserError(`'${withoutLogins(url)}' is no address of a git repository`);
    this.#url = url;
    this.#scratchPath = scratchPath;
  }

  /** In the order in which git tries a name. Undefined if it names no ref. */
  async refNamed(short: string): Promise<RemoteRef | undefined> {
    const refs = await (this.#refs ??= this.#list());
    const name = ['', 'refs/', 'refs/tags/', 'refs/heads/']
      .map((prefix) => prefix + short)
      .find((each) => refs.has(each));
    return name === undefined ? undefined : { name, commit: refs.get(`${name}^{}`) ?? refs.get(name)! };
  }

  /** For what only the history can tell, such as the start of a hash. */
  async commitNamed(expression: string): Promise<string | undefined> {
    const answer = await this.#git(await this.#fetchAll(), ['cat-file', '--batch-check'], `${expression}^{commit}\n`);
    return /^[\da-f]+(?= commit )/.exec(answer)?.[0];
  }

  /** Gives a repository that has the commit, if the remote has. Not every server hands out one alone. */
  async fetch(commit: string, ref = commit): Promise<string | undefined> {
    const fetchOne = async (): Promise<string> => {
      const clone = await this.#init();
      await this.#git(clone, ['fetch', '--quiet', '--no-tags', '--depth=1', '--', this.#url, ref]);
      // A branch may have moved meanwhile.
      await this.#git(clone, ['cat-file', '-e', `${commit}^{commit}`]);
      return clone;
    };
    const clone = this.#whole ? undefined : await fetchOne().catch(() => undefined);
    return clone ?? ((await this.commitNamed(commit)) && this.#whole);
  }

  /** Hands the commit's files to `take` as a tar stream. */
  async export<Result>(clone: string, commit: string, take: (tar: Readable) => Promise<Result>): Promise<Result> {
    const child = this.#spawn(clone, ['archive', '--format=tar', commit]);
    const [taken, ended] = await Promise.allSettled([
      take(child.stdout).catch((error: unknown) => {
        child.kill();
        throw error;
      }),
      this.#end(child),
    ]);
    if (taken.status === 'rejected') throw taken.reason;
    if (ended.status === 'rejected') throw ended.reason;
    return taken.value;
  }

  async #list(): Promise<Map<string, string>> {
    // A repository that does not exist keeps git from taking the address for a remote of the user's.
    const output = await this.#git(this.#scratchPath(), ['ls-remote', '--', this.#url]);
    return new Map([...output.matchAll(/^([\da-f]{40,64})\t(HEAD|refs\/.+)/gm)].map(([, id, name]) => [name!, id!]));
  }

  #fetchAll(): Promise<string> {
    return (this.#whole ??= this.#init().then(async (clone) => {
      await this.#git(clone, ['fetch', '--quiet', '--', this.#url, '+refs/*:refs/*']);
      return clone;
    }));
  }

  async #init(): Promise<string> {
    const clone = this.#scratchPath();
    await this.#git(clone, ['init', '--quiet', '--bare', '--template=']);
    fs.mkdirSync(`${clone}/info`, { recursive: true });
    fs.writeFileSync(`${clone}/info/attributes`, AS_COMMITTED);
    return clone;
  }

  async #git(clone: string, args: readonly string[], input?: string): Promise<string> {
    const child = this.#spawn(clone, args, input);
    return (await Promise.all([text(child.stdout), this.#end(child)]))[0];
  }

  #spawn(clone: string, args: readonly string[], input = ''): ChildProcessWithoutNullStreams {
    const inherited = Object.entries(process.env).filter(([name]) => !OF_A_REPOSITORY.test(name));
    const child = spawn('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), `--git-dir=${clone}`, ...args], {
      // Several at once cannot ask for a password.
      env: { GIT_TERMINAL_PROMPT: '0', ...Object.fromEntries(inherited) },
    });
    child.stdin.on('error', () => {}).end(input);
    return child;
  }

  #end(child: ChildProcessWithoutNullStreams): Promise<void> {
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-4000)));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new UserError(`git did not finish within pplint's limit of ${MAX_MINUTES} minutes`));
        child.kill();
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
      }, MAX_MINUTES * 60_000).unref();
      child.on('error', (error) => reject(new UserError(`cannot run git: ${describeSystemError(error)}`)));
      child.on('close', (code) => {
        clearTimeout(timer);
        if (code === 0) resolve();
        else reject(new UserError(`git failed: ${causeIn(stderr)}`));
      });
    });
  }
}
