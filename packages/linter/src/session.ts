import { Analysis } from '@pplint/analysis';
import { type Catalogs, createCatalogs, type EntryPoint } from '@pplint/catalog';
import { limitOf, Lines } from '@pplint/grammar';
import {
  baseName,
  type BlindSpot,
  type FileKind,
  type HostName,
  isInside,
  joinPath,
  LiveResults,
  type Module,
  parentOf,
  ParsedFile,
  type Project,
  type Results,
  type SourceFile,
  type TextFile,
} from '@pplint/project';
import { type Baseline, baselineAt } from './acceptance.ts';
import { anchored, type AnchoredOutcome, relocated } from './anchors.ts';
import { Census } from './census.ts';
import { type CatalogOutcome, checkCatalog } from './check-catalog.ts';
import { checkFile } from './check-file.ts';
import type { Configuration } from './config/configuration.ts';
import type { EnabledRule } from './config/rule-selection.ts';
import { type Coverage, toCoverage } from './coverage.ts';
import { Drafts } from './drafts.ts';
import { findingsTouching } from './faults.ts';
import type { Failure, Finding, Outcome, Progress } from './finding.ts';
import { type Fixed, fixText } from './fixer.ts';
import { fileKindsOf, type RuleSet, type SharedSettings, SYNTAX_RULE } from './rule.ts';
import { catalogKey, surveyCatalogs, type SurveyedSite, surveyNodes } from './survey.ts';
import { failureOfProblem, unreadable } from './unreadable.ts';

const isCode = (kind: FileKind): kind is 'manifest' | 'plan' | 'epp' =>
  kind === 'manifest' || kind === 'plan' || kind === 'epp';

const YAML_KINDS: ReadonlySet<FileKind> = new Set(['hieraData', 'hieraConfig', 'yamlPlan', 'boltProject']);
const DATA_PATH = /\.e?ya?ml$/;

const fileIn = (project: Project, path: string, kind: FileKind): TextFile | SourceFile =>
  (isCode(kind) ? project.source(path) : (project.bolt.source(path) ?? project.text(path)))!;

export interface SiteOutcome extends Outcome {
  /** Undefined if no rule asks for catalogs. */
  readonly coverage?: Coverage;
}

export const fileKey = (path: string): string => `file ${path}`;

/** One project under one configuration. It follows edits, and redoes only what they touch. */
export class Session {
  readonly project: Project;
  readonly analysis: Analysis;
  readonly configuration: Configuration;
  /** As its file is now. No stored result rests on it, so a change to it redoes no check. */
  readonly baseline: () => Baseline;
  readonly #ruleSet: RuleSet;
  readonly #memory: Results;
  readonly #checkedKinds: ReadonlySet<FileKind>;
  readonly #catalogRules: readonly EnabledRule[];
  /** A custom rule may read comments, or put a line's number in its message. */
  readonly #mayIgnorePlaces: Record<'data' | 'catalogs', boolean>;
  #catalogs: Catalogs | undefined;
  #census: Census | undefined;
  #drafts: Drafts | undefined;

  constructor(project: Project, configuration: Configuration, ruleSet: RuleSet) {
    this.project = project;
    this.analysis = new Analysis(project);
    this.configuration = configuration;
    this.baseline = project.inputs.lazy(() => baselineAt(configuration.baseline, project.inputs));
    this.#ruleSet = ruleSet;
    this.#memory = new LiveResults(project.inputs);
    this.#catalogRules = configuration.enabledRules.filter(({ rule }) => rule.checkCatalog);
    const custom = configuration.enabledRules.flatMap(({ rule, origin }) => (origin === undefined ? [] : rule));
    this.#mayIgnorePlaces = {
      data: !custom.some((rule) => fileKindsOf(rule).some((kind) => !isCode(kind))),
      catalogs: !custom.some((rule) => rule.checkCatalog),
    };
    this.#checkedKinds = new Set(configuration.enabledRules.flatMap(({ rule }) => fileKindsOf(rule)));
  }

  get catalogs(): Catalogs {
    return (this.#catalogs ??= createCatalogs(this.analysis));
  }

  /** @internal Ask for it before any catalog is checked, since it needs more of each than a check does. */
  get census(): Census {
    return (this.#census ??= new Census(this.project, this.surveyedSite([], this.#memory)));
  }

  get evaluatesCatalogs(): boolean {
    return this.#catalogRules.length > 0;
  }

  settingsFor(path: string): SharedSettings {
    return this.configuration.settingsFor(path);
  }

  /** Neither third-party, excluded nor the mere content of a file, so it is checked without being named. */
  isOwn(path: string): boolean {
    const { configuration, project } = this;
    if (configuration.isExcluded(path) || project.isThirdParty(path)) return false;
    return !/\/(?:files|templates)\//.test(path) || project.purposeOf(path) !== 'content';
  }

  /** Whether some rule that is on looks at files like this one. */
  wants(path: string): boolean {
    const kind = this.project.fileKind(path);
    if (kind) return this.#checkedKinds.has(kind);
    // No rule reads ENC output by itself, but a catalog's faults can lie in it.
    const { enc } = this.configuration.projectOptions;
    return enc !== undefined && isInside(enc, path);
  }

  /** Whether naming the file gets nothing in it checked, whichever rules are on. */
  isForeign(path: string): boolean {
    return this.#kindOf(path) === undefined && !this.wants(path);
  }

  /** What the file shows without a catalog, ignored findings included. */
  checkFile(path: string): Finding[] {
    return this.fileOutcome(path).findings.filter(({ rule }) => !this.#ruleSet.blindSpots?.[rule]);
  }

  /** As `checkFile`, with what becomes blind spots, and with failures. */
  fileOutcome(path: string, results = this.#memory): Outcome {
    const isData = DATA_PATH.test(path);
    const check = (): Outcome => {
      const outcome = this.#checkFile(path);
      // What is said of data rests on the meaning of many manifests, and on the text of only those that it points at.
      if (isData)
        for (const at of outcome.findings.flatMap(({ related }) => related)) this.project.inputs.read(at.path);
      return outcome;
    };
    return results.get(fileKey(path), check, { ignoresPlaces: isData && this.#mayIgnorePlaces.data });
  }

  #checkFile(path: string): Outcome {
    const kind = this.#kindOf(path);
    const text = this.project.inputs.read(path);
    if (typeof text !== 'string') return unreadable(this.project, path, text, kind !== undefined && isCode(kind));
    if (!kind) return { findings: [], failures: [] };
    const file = fileIn(this.project, path, kind);
    const limit = this.#limitReachedBy(file, kind);
    if (limit) return { findings: [], failures: [{ path, message: `not checked: ${limit}` }] };
    return this.#run(file, kind, this.configuration.rulesFor(path));
  }

  /**
   * Evaluates the whole project, yielding after each entry point, and returns the findings that touch the paths.
   * Join them to those of `checkFile` with `mergeFindings`. With `hosts`, only the nodes that may be those are evaluated.
   */
  *checkCatalogs(
    paths: readonly string[],
    results = this.#memory,
    hosts?: readonly HostName[],
  ): Generator<Progress, SiteOutcome> {
    if (!this.evaluatesCatalogs) return { findings: [], failures: [] };
    const site = this.surveyedSite(paths, results);
    const nodes = hosts?.flatMap(this.project.entryPoints().ofHost);
    const distinct = nodes && [...new Map(nodes.map((node) => [node.id, node])).values()];
    const survey = yield* distinct ? surveyNodes(distinct, site) : surveyCatalogs(paths, site);
    // No walk leads to ENC output outside the root, and the user has named it.
    const { root, encNodes } = this.project;
    const named = encNodes().flatMap(({ path }) => (isInside(root, path) ? [] : path));
    const ofFacts = results.get('unused facts', () => this.#unusedFacts());
    return {
      findings: findingsTouching(survey.faults, new Set([...paths, ...named]), (path) => this.isOwn(path)),
      failures: [...survey.failures, ...ofFacts.failures],
      coverage: toCoverage(survey.sums, [
        ...results.get('blind spots', this.project.blindSpots),
        ...ofFacts.blindSpots,
      ]),
    };
  }

  /**
   * @internal The findings of one catalog, without the second evaluation that tells whether they rest on an assumption.
   * An error may come as a warning, so they are kept nowhere.
   */
  glanceAt(entryPoint: EntryPoint): readonly Finding[] {
    return this.#checkCatalog(entryPoint, true).findings;
  }

  /** @internal For a pool of threads, which works out ahead what `checkCatalogs` will ask for. */
  surveyedSite(paths: readonly string[], results: Results): SurveyedSite {
    return {
      results,
      catalogs: () => this.catalogs,
      sampleHosts: () => this.project.entryPoints().samples(),
      ownManifests: (module) => this.#ownManifests(module),
      publishedModules: () => this.#publishedModules(paths),
      check: (entryPoint) => this.#catalogOutcome(entryPoint, results),
    };
  }

  /** For a run that checks each file once. A tree is costly to keep, and only a catalog or an error's frame wants it again. */
  doneWith(path: string, { findings }: Outcome): void {
    if (!this.evaluatesCatalogs && !findings.some(({ severity }) => severity === 'error')) this.project.release(path);
  }

  /** Writes nothing. */
  fix(path: string, unsafe: boolean): Fixed | undefined {
    const kind = this.#kindOf(path);
    const original = this.project.text(path);
    if (!kind || !original) return undefined;
    const first = this.checkFile(path);
    const fixing = new Set(first.filter(({ fix }) => fix && fix.safety !== 'suggestion').map(({ rule }) => rule));
    const rules = this.configuration
      .rulesFor(path)
      .filter(({ rule }) => rule.fix || rule.name === SYNTAX_RULE || fixing.has(rule.name));
    const check = (text: string): readonly Finding[] =>
      text === original.text ? first : this.#checkDraft(path, text, kind, rules).findings;
    return fixText(original.text, check, unsafe);
  }

  /** Rules read code and templates from the file that they are given, and any other kind through the project. */
  #checkDraft(path: string, text: string, kind: FileKind, rules: readonly EnabledRule[]): Outcome {
    if (isCode(kind) || kind === 'erb') {
      const file = { path, text, lines: new Lines(text) };
      return this.#run(isCode(kind) ? new ParsedFile(file, kind) : file, kind, rules);
    }
    this.#drafts ??= new Drafts(this.project.inputs, this.configuration.projectOptions);
    const analysis = this.#drafts.analysisWith(path, text);
    return this.#run(fileIn(analysis.project, path, kind), kind, rules, analysis);
  }

  /** A file of no known kind gets here by being named. It is taken for a manifest, unless it is plainly data or a task's script. */
  #kindOf(path: string): FileKind | undefined {
    const kind = this.project.fileKind(path);
    if (kind || /\.(json|facts|erb|rb|md|conf)$/.test(path)) return kind;
    if (/\.e?ya?ml$/.test(path)) return this.project.kind === 'loose' ? 'hieraData' : undefined;
    return baseName(parentOf(path)) === 'tasks' && this.project.bolt.moduleOf(path) ? undefined : 'manifest';
  }

  #limitReachedBy(file: TextFile | SourceFile, kind: FileKind): string | undefined {
    if (YAML_KINDS.has(kind)) return this.project.data(file.path)?.beyondLimit;
    if (!('tree' in file)) return undefined;
    const limit = limitOf(file);
    return limit && `${limit.message}${limit.start > 0 ? `, on line ${file.lines.lineAt(limit.start)}` : ''}`;
  }

  #run(file: TextFile | SourceFile, kind: FileKind, rules: readonly EnabledRule[], analysis = this.analysis): Outcome {
    return checkFile({ file, kind, rules, settings: this.settingsFor(file.path), analysis });
  }

  #catalogOutcome(entryPoint: EntryPoint, results: Results): CatalogOutcome {
    const { project } = this;
    const ignoresPlaces = this.#mayIgnorePlaces.catalogs;
    const check = (): AnchoredOutcome => anchored(project, this.#checkCatalog(entryPoint));
    return relocated(project, results.get(catalogKey(entryPoint), check, { ignoresPlaces }), results);
  }

  #checkCatalog(entryPoint: EntryPoint, isGlance = false): CatalogOutcome {
    const { configuration, catalogs, analysis } = this;
    return checkCatalog({
      entryPoint,
      catalogs,
      analysis,
      settings: configuration.settings,
      rules: this.#catalogRules,
      rulesFor: (path) => configuration.rulesFor(path),
      isOwn: (path) => this.isOwn(path),
      isForCensus: this.#census !== undefined,
      isGlance,
    });
  }

  #unusedFacts(): { failures: Failure[]; blindSpots: BlindSpot[] } {
    const { realFacts, blindSpots } = this.project.entryPoints();
    return {
      failures: realFacts.index().problems.map((it) => failureOfProblem(this.project, it)),
      blindSpots: blindSpots(),
    };
  }

  #ownManifests(only?: Module): string[] {
    const { project } = this;
    const modules = (only ? [only] : project.modules()).filter(({ directory }) => !project.isThirdParty(directory));
    const paths = [
      ...(only ? [] : project.mainManifests()),
      ...modules.flatMap((module) => project.manifestsOf(module)),
    ];
    return paths.filter((path) => this.isOwn(path));
  }

  #publishedModules(paths: readonly string[]): Module[] | undefined {
    const modules = new Map<string, Module>();
    for (const path of paths) {
      const module = this.project.moduleOf(path);
      if (!module || !this.project.inputs.kind(joinPath(module.directory, 'metadata.json'))) return undefined;
      modules.set(module.directory, module);
    }
    return [...modules.values()];
  }
}
