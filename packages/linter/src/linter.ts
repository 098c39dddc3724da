import { type Host, Inputs, MemoryHost, parentOf, type Project, type ProjectOptions, Workspace } from '@pplint/project';
import { DiskCache } from './cache/disk-cache.ts';
import { Stamps } from './cache/stamps.ts';
import type { Configuration } from './config/configuration.ts';
import { type ConfigurationOptions, Configurations } from './config/configurations.ts';
import { findFiles, type FoundFiles } from './find-files.ts';
import { type Failure, type Finding, mergeFindings, type Outcome, type Progress } from './finding.ts';
import type { Fixed } from './fixer.ts';
import { fileKey, Session } from './session.ts';

export interface LinterOptions extends ConfigurationOptions {
  readonly host: Host;
  /** Skip excluded and third-party files even when they are named, as a hook that is handed every changed file must. */
  readonly forceExclude?: boolean | undefined;
}

/** What the catalogs of one session show about some of its files. */
export type CatalogCheck = (paths: readonly string[]) => Promise<Outcome>;

/** With fewer files to check than this, a second thread costs more than it gains. */
const FILES_FOR_A_THREAD = 200;

export interface CheckOptions {
  /** Has another thread call `checkCatalogs` on a linter like this one, while this one checks the files. */
  readonly inOtherThread?: CatalogCheck | undefined;
  /** Use and update the cache on disk. */
  readonly cache?: boolean | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface CheckResult extends Outcome {
  readonly files: readonly string[];
  /** Things to tell the user once, that are no fault of the code. */
  readonly notices: readonly string[];
}

/** Checks paths, each in its own project and under its own configuration. All paths are absolute. */
export class Linter {
  readonly inputs: Inputs;
  readonly #options: LinterOptions;
  readonly #createdAt = Date.now();
  readonly #configurations: Configurations;
  readonly #workspaces = new Map<string, Workspace>();
  readonly #sessions = new WeakMap<Configuration, WeakMap<Project, Session>>();

  constructor(options: LinterOptions) {
    this.#options = options;
    this.inputs = new Inputs(options.host);
    this.#configurations = new Configurations(this.inputs, options);
  }

  /** Ask each time: a change to the configuration or the layout gives another session. */
  async session(path: string): Promise<Session> {
    const directory = /\.e?pp$/.test(path) || this.inputs.kind(path) !== 'directory' ? parentOf(path) : path;
    const rootOf = (): string => this.#workspaceFor(this.#options.settings ?? {}).projectOf(path).root;
    const configuration = await this.#configurations.governing(directory, rootOf);
    const project = this.#workspaceFor(configuration.projectOptions).projectOf(path);

    if (!this.#sessions.has(configuration)) this.#sessions.set(configuration, new WeakMap());
    const sessions = this.#sessions.get(configuration)!;
    if (!sessions.has(project)) sessions.set(project, new Session(project, configuration, this.#options.ruleSet));
    return sessions.get(project)!;
  }

  findFiles(paths: readonly string[], cacheOf?: (session: Session) => DiskCache): Promise<FoundFiles> {
    const { settings = {}, forceExclude } = this.#options;
    return findFiles(paths, {
      host: this.inputs,
      gitIgnore: this.#workspaceFor(settings).gitIgnore,
      sessionOf: (path) => this.session(path),
      isInSession: (file, directory, { configuration, project }) =>
        this.#configurations.fileFor(parentOf(file)) === this.#configurations.fileFor(directory) &&
        this.#workspaceFor(configuration.projectOptions).projectOf(file) === project,
      cacheOf,
      forceExclude,
    });
  }

  async check(paths: readonly string[], { cache, inOtherThread, onProgress }: CheckOptions = {}): Promise<CheckResult> {
    const caches = new Map<Session, DiskCache>();
    const openCache = (session: Session): DiskCache => {
      if (!caches.has(session)) caches.set(session, this.#diskCacheOf(session));
      return caches.get(session)!;
    };
    const cacheOf = cache ? openCache : undefined;
    const { files, failures: notFound, bySession } = await this.findFiles(paths, cacheOf);
    const fromFiles: Finding[] = [];
    const fromCatalogs: (readonly Finding[])[] = [];
    const failures: Failure[] = [...notFound];
    const notices = new Set<string>();
    let done = 0;

    for (const [session, own] of bySession) {
      const results = cacheOf?.(session);
      const isLarge = (): boolean => own.filter((path) => !results?.has(fileKey(path))).length >= FILES_FOR_A_THREAD;
      const elsewhere = inOtherThread && session.hasPortableCatalogs && isLarge() ? inOtherThread(own) : undefined;
      for (const path of own) {
        const outcome = session.fileOutcome(path, results);
        for (const finding of outcome.findings) fromFiles.push(finding);
        failures.push(...outcome.failures);
        session.doneWith(path);
        onProgress?.({ phase: 'files', done: ++done, total: files.length });
      }
      const outcome = elsewhere ? await elsewhere : catalogOutcome(session, own, results, onProgress);
      if (elsewhere) results?.reopen();
      fromCatalogs.push(outcome.findings);
      failures.push(...outcome.failures);

      for (const notice of session.configuration.notices) notices.add(notice);
      failures.push(...this.#projectFailures(session));
    }
    for (const used of caches.values()) used.close();

    const findings = mergeFindings(fromFiles, fromCatalogs.flat());
    const folded = this.#options.ruleSet.notices ?? {};
    for (const [name, summarise] of Object.entries(folded)) {
      const messages = findings.filter(({ rule, ignored }) => rule === name && !ignored).map(({ message }) => message);
      if (messages.length > 0) notices.add(summarise([...new Set(messages)].sort()));
    }
    return {
      files,
      findings: findings.filter(({ rule }) => !Object.hasOwn(folded, rule)),
      failures: withoutRepeats(failures),
      notices: [...notices],
    };
  }

  /** One half of `check`. The paths are files of one session. */
  async checkCatalogs(paths: readonly string[], { cache, onProgress }: CheckOptions): Promise<Outcome> {
    const session = await this.session(paths[0]!);
    const results = cache ? this.#diskCacheOf(session) : undefined;
    const outcome = catalogOutcome(session, paths, results, onProgress);
    results?.close();
    return outcome;
  }

  /** The fixed text, if any fix applies and the result parses. Writes nothing. */
  async fix(
    path: string,
    { unsafe = false }: { readonly unsafe?: boolean | undefined } = {},
  ): Promise<Fixed | undefined> {
    return (await this.session(path)).fix(path, unsafe);
  }

  #workspaceFor({ modulepath, enc, hieraConfig }: ProjectOptions): Workspace {
    const key = JSON.stringify([modulepath, enc, hieraConfig]);
    if (!this.#workspaces.has(key))
      this.#workspaces.set(key, new Workspace(this.inputs, { modulepath, enc, hieraConfig }));
    return this.#workspaces.get(key)!;
  }

  #projectFailures({ project }: Session): Failure[] {
    return project.problems().map(({ path, start, message }) => {
      const line = project.text(path)?.lines.lineAt(start);
      return { path, message: line ? `line ${line}: ${message}` : message };
    });
  }

  #diskCacheOf({ project, configuration }: Session): DiskCache {
    const { host } = this.#options;
    const stamps = new Stamps(this.#createdAt, host instanceof MemoryHost ? [...host.files.keys()] : []);
    return new DiskCache(project, stamps, `${project.root}\n${configuration.fingerprint}`);
  }
}

function catalogOutcome(session: Session, paths: readonly string[], results: DiskCache | undefined, onProgress: CheckOptions['onProgress']): Outcome {
  const failures: Failure[] = [];
  const steps = session.checkCatalogs(paths, failures, results);
  let step = steps.next();
  for (; !step.done; step = steps.next()) onProgress?.(step.value);
  return { findings: step.value, failures };
}

/** A rule that throws on one file tends to throw on all of them. */
function withoutRepeats(failures: readonly Failure[]): Failure[] {
  const seen = new Set<string>();
  return failures.filter(({ path, message, rule }) => {
    const key = `${rule ?? path} ${message}`;
    return !seen.has(key) && seen.add(key);
  });
}
