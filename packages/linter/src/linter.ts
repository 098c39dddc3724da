import {
  type BlindSpot,
  type Host,
  type HostName,
  type Inputs,
  MemoryHost,
  parentOf,
  type Project,
  type ProjectOptions,
  Workspace,
} from '@pplint/project';
import { acceptedOf } from './acceptance.ts';
import { DiskCache } from './cache/disk-cache.ts';
import { Stamps } from './cache/stamps.ts';
import type { Configuration } from './config/configuration.ts';
import { type ConfigurationOptions, Configurations } from './config/configurations.ts';
import { withoutErrorsIn, withoutRepeats, withoutReported } from './conclusions.ts';
import { type Coverage, joinCoverage } from './coverage.ts';
import { findFiles, type FoundFiles } from './find-files.ts';
import { type Failure, type Finding, mergeFindings, type Outcome, type Progress } from './finding.ts';
import type { Fixed } from './fixer.ts';
import { idlePatterns } from './idle-patterns.ts';
import { orphanedKeys } from './orphaned-keys.ts';
import { catalogOutcome, filesOutcome, mayShowCatalogFaults, withoutSurvey } from './outcomes.ts';
import type { Pool, Task } from './pool.ts';
import { Reach } from './reach.ts';
import { UncachedResults } from './results-in-common.ts';
import { Session } from './session.ts';
import { failureOfProblem } from './unreadable.ts';
import { type CheckSubject, mayUseWorkers, WorkAhead } from './work-ahead.ts';

export interface LinterOptions extends ConfigurationOptions {
  readonly host: Host;
  /** The host shows another revision than the disk has, so a file's times say nothing of its text. */
  readonly isOffDisk?: boolean | undefined;
  /** Skip excluded and third-party files even when they are named, as a hook that is handed every changed file must. */
  readonly forceExclude?: boolean | undefined;
}

export interface CheckOptions {
  /** Use and update the cache on disk, or only use it. */
  readonly cache?: boolean | 'read' | undefined;
  /** Its workers call `taskFor` on a linter like this one. */
  readonly pool?: Pool<CheckSubject> | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Of the paths, only these files are checked, and only these hosts are evaluated. Their faults may lie in any file. */
  readonly only?: { readonly files: readonly string[]; readonly hosts: readonly HostName[] } | undefined;
}

export interface CheckResult extends Outcome {
  readonly files: readonly string[];
  /** What a baseline accepts. It is not among the `findings`. */
  readonly accepted: readonly Finding[];
  /** Things to tell the user once, that are no fault of the code. */
  readonly notices: readonly string[];
  /** Those that the files belong to. */
  readonly sessions: readonly Session[];
  readonly coverage: Coverage;
  /** Those of `coverage`. */
  readonly blindSpots: readonly BlindSpot[];
}

/** Those of several sessions. Each is read when it is first wanted. */
interface DiskCaches {
  readonly of: (session: Session) => DiskCache;
  readonly close: (storesNews?: boolean) => void;
}

/** Checks paths, each in its own project and under its own configuration. All paths are absolute. */
export class Linter {
  readonly inputs: Inputs;
  readonly #options: LinterOptions;
  readonly #createdAt = Date.now();
  readonly #reach: Reach;
  readonly #configurations: Configurations;
  readonly #workspaces = new Map<string, Workspace>();
  readonly #sessions = new WeakMap<Configuration, WeakMap<Project, Session>>();
  readonly #uncached = new WeakMap<Session, { readonly revision: number; readonly results: UncachedResults }>();
  readonly #inWorker = new Map<Session, WorkAhead>();

  constructor(options: LinterOptions, configurations?: Configurations) {
    this.#options = options;
    this.#reach = new Reach(options.host, options.cwd);
    this.#reach.admit(options.configFile, options.settings?.baseline || undefined);
    this.#reach.admitOptions(options.settings ?? {});
    this.inputs = this.#reach.inputs;
    this.#configurations = configurations ?? new Configurations(this.#reach, options);
  }

  /** For another revision of the same files, under the settings and rules of this one. */
  over(host: Host): Linter {
    return new Linter({ ...this.#options, host, isOffDisk: true }, this.#configurations);
  }

  /** What the user's choices so far let it read. */
  get admitted(): readonly string[] {
    return this.#reach.admitted;
  }

  /** Lets a worker's linter read what the main thread's may. */
  admit(admitted: readonly string[]): void {
    this.#reach.admit(...admitted);
  }

  /** The path counts as named by the user. Ask each time: a change to the configuration or the layout gives another session. */
  session(path: string): Promise<Session> {
    this.#choose([path]);
    return this.#sessionOf(path);
  }

  /** A hook is handed its files by git, so there a name is no permission to follow a link. */
  #choose(paths: readonly string[]): void {
    const reach = this.#reach;
    const workspace = this.#workspaceFor(this.#options.settings ?? {});
    for (const path of paths) {
      // The root may move outward, when a file is made that marks it.
      if (!reach.covers(path) || !reach.covers(workspace.projectOf(path).root)) reach.enter(path);
      if (!this.#options.forceExclude || this.inputs.kind(path) === 'directory') reach.admit(path);
    }
  }

  async #sessionOf(path: string): Promise<Session> {
    const directory = /\.e?pp$/.test(path) || this.inputs.kind(path) !== 'directory' ? parentOf(path) : path;
    const rootOf = (): string => this.#workspaceFor(this.#options.settings ?? {}).projectOf(path).root;
    const configuration = await this.#configurations.governing(directory, rootOf);
    // Settings from outside the checkout are the user's own.
    if (!this.#reach.covers(configuration.directory)) {
      this.#reach.admitOptions(configuration.projectOptions);
      this.#reach.admit(configuration.baseline);
    }
    const project = this.#workspaceFor(configuration.projectOptions).projectOf(path);

    if (!this.#sessions.has(configuration)) this.#sessions.set(configuration, new WeakMap());
    const sessions = this.#sessions.get(configuration)!;
    if (!sessions.has(project)) sessions.set(project, new Session(project, configuration, this.#options.ruleSet));
    return sessions.get(project)!;
  }

  /** The `pplint.yaml` that governs the directory. */
  configFileFor(directory: string): string | undefined {
    return this.#configurations.fileFor(directory);
  }

  findFiles(paths: readonly string[], cacheOf?: (session: Session) => DiskCache): Promise<FoundFiles> {
    const { settings = {}, forceExclude, cwd } = this.#options;
    this.#choose(paths);
    return findFiles(paths, {
      host: this.inputs,
      cwd,
      gitIgnore: this.#workspaceFor(settings).gitIgnore,
      sessionOf: (path) => this.#sessionOf(path),
      isInSession: (file, directory, { configuration, project }) =>
        this.#configurations.fileFor(parentOf(file)) === this.#configurations.fileFor(directory) &&
        this.#workspaceFor(configuration.projectOptions).projectOf(file) === project,
      cacheOf,
      forceExclude,
    });
  }

  /** Each purpose has files of its own, so that a few results can be stored without writing all the others again. */
  openCaches(purpose: string): DiskCaches {
    const caches = new Map<Session, DiskCache>();
    return {
      of: (session) => {
        if (!caches.has(session)) caches.set(session, this.#diskCacheOf(session, purpose));
        return caches.get(session)!;
      },
      close: (storesNews) => caches.forEach((cache) => cache.close(storesNews)),
    };
  }

  async check(paths: readonly string[], { cache, pool, onProgress, only }: CheckOptions = {}): Promise<CheckResult> {
    const caches = this.openCaches('check');
    const cacheOf = cache ? caches.of : undefined;
    const {
      files,
      failures: notFound,
      blindSpots: notFollowed,
      bySession,
      aside,
    } = await this.findFiles(paths, cacheOf);
    const fromFiles: (readonly Finding[])[] = [];
    const fromCatalogs: (readonly Finding[])[] = [];
    const failures: Failure[] = [...notFound];
    const blindSpots = [...notFollowed];
    const covered: Coverage[] = [];
    const notices = new Set<string>();

    for (const [session, own] of bySession) {
      const isSurveyed = bySession.size === 1 || mayShowCatalogFaults(session, own);
      const isAhead = pool !== undefined && !only && isSurveyed && mayUseWorkers(session);
      const results = cacheOf?.(session) ?? (isAhead ? this.#uncachedResultsOf(session) : undefined);
      if (isAhead) {
        const subject = { path: own[0]!, admitted: this.admitted, usesCache: Boolean(cache) };
        await new WorkAhead(session, results!, own).spreadOver(pool, subject, onProgress);
      }
      const report = isAhead ? undefined : onProgress;
      const ofFiles = filesOutcome(session, only?.files.filter((it) => own.includes(it)) ?? own, results, report);
      const catalogs = isSurveyed
        ? catalogOutcome(session, own, results, report, only?.hosts)
        : withoutSurvey(session, results);
      fromFiles.push(ofFiles.findings, orphanedKeys(session, paths, own, results));
      fromCatalogs.push(catalogs.findings);
      failures.push(...ofFiles.failures, ...catalogs.failures);
      blindSpots.push(...(ofFiles.blindSpots ?? []));
      if (catalogs.coverage) covered.push(catalogs.coverage);
      blindSpots.push(...this.#idlePatterns(session, cacheOf?.(session)));

      for (const notice of session.configuration.notices) notices.add(notice);
      failures.push(...this.#projectFailures(session));
    }
    caches.close(cache !== 'read');

    const findings = mergeFindings(fromFiles.flat(), fromCatalogs.flat());
    const { blindSpots: asBlindSpot = {} } = this.#options.ruleSet;
    const reported = findings.filter(({ rule, message, ignored }) => {
      if (!Object.hasOwn(asBlindSpot, rule)) return true;
      if (!ignored) blindSpots.push(asBlindSpot[rule]!(message));
      return false;
    });
    const coverage = withoutReported(joinCoverage(covered, blindSpots), reported);
    for (const { failure } of coverage.blindSpots) if (failure) failures.push(failure);
    const sessions = [...bySession.keys()];
    const all = withoutErrorsIn(aside, reported);
    const accepted = acceptedOf(all, sessions, this.inputs);
    failures.push(...sessions.flatMap((session) => session.baseline().failure ?? []));
    return {
      files,
      findings: all.filter((finding) => !accepted.has(finding)),
      accepted: [...accepted],
      failures: withoutRepeats(failures),
      notices: [...notices],
      sessions,
      coverage,
      blindSpots: coverage.blindSpots,
    };
  }

  /** For a worker of the pool that `check` was given. It writes no cache. */
  async taskFor({ path, admitted, usesCache, reached }: CheckSubject): Promise<Task<never, void>> {
    this.admit(admitted);
    const session = await this.#sessionOf(path);
    if (!this.#inWorker.has(session))
      this.#inWorker.set(
        session,
        new WorkAhead(session, usesCache ? this.#diskCacheOf(session, 'check') : new UncachedResults()),
      );
    return this.#inWorker.get(session)!.task(reached);
  }

  /** The fixed text, if any fix applies and the result parses. Writes nothing. */
  async fix(
    path: string,
    { unsafe = false }: { readonly unsafe?: boolean | undefined } = {},
  ): Promise<Fixed | undefined> {
    return (await this.session(path)).fix(path, unsafe);
  }

  #workspaceFor(given: ProjectOptions): Workspace {
    // Those variables matter to a project only where it can tell that a fact is absent.
    const knowsFacts = given.facts !== undefined || given.puppetVersion === 8;
    const options = { ...given, topScopeVariables: knowsFacts ? given.topScopeVariables : [] };
    const key = JSON.stringify(options);
    if (!this.#workspaces.has(key)) this.#workspaces.set(key, new Workspace(this.inputs, options));
    return this.#workspaces.get(key)!;
  }

  #idlePatterns({ configuration, project }: Session, results: DiskCache | undefined): BlindSpot[] {
    if (configuration.pathPatterns.length === 0) return [];
    const { gitIgnore } = this.#workspaceFor(configuration.projectOptions);
    const find = (): BlindSpot[] => idlePatterns(configuration, project, gitIgnore);
    return results ? results.get('idle patterns', find) : find();
  }

  /** What Puppet refuses in `environment.conf` is a finding instead. */
  #projectFailures({ project }: Session): Failure[] {
    const problems = project.problems().filter(({ path }) => project.fileKind(path) !== 'environmentConf');
    return problems.map((problem) => failureOfProblem(project, problem));
  }

  /** A command may check twice, and need not do the work again. */
  #uncachedResultsOf(session: Session): UncachedResults {
    const { revision } = this.inputs;
    if (this.#uncached.get(session)?.revision !== revision)
      this.#uncached.set(session, { revision, results: new UncachedResults() });
    return this.#uncached.get(session)!.results;
  }

  #diskCacheOf({ project, configuration }: Session, purpose: string): DiskCache {
    const { host, isOffDisk } = this.#options;
    const stamps = new Stamps(
      isOffDisk ? -Infinity : this.#createdAt,
      host instanceof MemoryHost ? [...host.files.keys()] : [],
    );
    const name = [purpose, project.root, configuration.fingerprint, this.#reach.fingerprint].join('\n');
    return new DiskCache(project, stamps, name);
  }
}
