import { type Analysis, isDefinition } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { childrenOf, type Definition, type Node } from '@pplint/grammar';
import { hasTangledHeredoc } from '@pplint/grammar/layout';
import type { BlindSpot, FileKind, Module, SourceFile, TextFile } from '@pplint/project';
import type { EnabledRule } from './config/rule-selection.ts';
import type { Failure, Finding, Outcome } from './finding.ts';
import { redacted, redactedMessage } from './redact/findings.ts';
import { redactedBlindSpot, redactedFailure } from './redact/remarks.ts';
import {
  type ControlComment,
  fileKindsOf,
  type Report,
  type RuleContext,
  type SharedSettings,
  SYNTAX_RULE,
  type Visitor,
} from './rule.ts';
import { findSuppressions, type Suppression, suppressionOf, type Suppressions } from './suppression.ts';
import { type FileOf, ruleFailure, toFinding } from './to-finding.ts';

export interface FileJob {
  readonly file: TextFile | SourceFile;
  readonly kind: FileKind;
  readonly rules: readonly EnabledRule[];
  readonly settings: SharedSettings;
  readonly analysis: Analysis;
}

interface Listener {
  readonly enabled: EnabledRule;
  readonly visit: (node: Node, ancestors: readonly Node[]) => void;
}

const hasBody = (node: Node): node is Definition => isDefinition(node) && node.type !== 'TypeAlias';

const isTangled = perObject(hasTangledHeredoc);

/** For each kind of file, those of some rules that look at it. */
const rulesByKind = perObject((_rules: readonly EnabledRule[]) => new Map<FileKind, readonly EnabledRule[]>());

function rulesToRun({ file, kind, rules }: FileJob): readonly EnabledRule[] {
  const byKind = rulesByKind(rules);
  if (!byKind.has(kind))
    byKind.set(
      kind,
      rules.filter(({ rule }) => fileKindsOf(rule).includes(kind)),
    );
  const forKind = byKind.get(kind)!;
  return 'tree' in file && file.recovered ? forKind.filter(({ rule }) => rule.onBrokenCode) : forKind;
}

/** Runs every rule over one file, in one walk. */
export function checkFile(job: FileJob): Outcome {
  return new FileCheck(job).run();
}

class FileCheck {
  readonly #job: FileJob;
  readonly #findings: Finding[] = [];
  readonly #failures = new Map<EnabledRule, Failure>();
  #blindSpots: BlindSpot[] | undefined;
  readonly #ancestors: Node[] = [];
  readonly #suppressions: Suppressions;
  readonly #usedSuppressions = new Set<Suppression>();
  readonly #reported = new Set<string>();
  #current: Node | undefined;

  constructor(job: FileJob) {
    this.#job = job;
    this.#suppressions = findSuppressions(job.file);
  }

  run(): Outcome {
    const { file } = this.#job;
    const rules = rulesToRun(this.#job);
    if ('tree' in file) this.#visitTree(file, rules);
    else for (const enabled of rules) this.#guard(enabled, () => enabled.rule.checkText?.(this.#contextFor(enabled)));
    this.#checkControlComments(rules);
    const findings = redacted(this.#findings, this.#job.analysis, this.#fileOf);
    const hide = (text: string): string =>
      redactedMessage(this.#job.analysis, file, { start: 0, end: file.text.length }, text);
    return {
      findings,
      failures: Array.from(this.#failures.values(), (failure) => redactedFailure(failure, hide)),
      blindSpots: this.#blindSpots?.map((spot) => redactedBlindSpot(spot, hide)),
    };
  }

  /** By type of node. Here and in the walk, an iterator would be slow: most of a run is over before this is optimised. */
  #listenersOf(rules: readonly EnabledRule[]): Map<string, Listener[]> {
    const listeners = new Map<string, Listener[]>();
    for (let index = 0; index < rules.length; index++) {
      const enabled = rules[index]!;
      try {
        const visitor = enabled.rule.create?.(this.#contextFor(enabled));
        if (!visitor) continue;
        for (const type in visitor) {
          const listener = { enabled, visit: visitor[type as keyof Visitor] as Listener['visit'] };
          if (!listeners.get(type)?.push(listener)) listeners.set(type, [listener]);
        }
      } catch (error) {
        this.#fail(enabled, error);
      }
    }
    return listeners;
  }

  #visitTree(file: SourceFile, rules: readonly EnabledRule[]): void {
    const listeners = this.#listenersOf(rules);
    const ancestors = this.#ancestors;
    const notify = (interested: readonly Listener[], node: Node): void => {
      this.#current = node;
      for (let index = 0; index < interested.length; index++) {
        const { enabled, visit } = interested[index]!;
        try {
          visit(node, ancestors);
        } catch (error) {
          this.#fail(enabled, error);
        }
      }
    };
    const visitNode = (node: Node): void => {
      const { type } = node;
      const interested = listeners.get(type);
      if (interested) notify(interested, node);
      const children = childrenOf(type);
      if (!children) return;
      ancestors.push(node);
      children(node, visitNode);
      ancestors.pop();
    };
    if (listeners.size > 0) visitNode(file.tree);
    notify(listeners.get('end') ?? [], file.tree);
  }

  #checkControlComments(rules: readonly EnabledRule[]): void {
    const { active, unbalanced } = this.#suppressions;
    if (active.length + unbalanced.length === 0) return;
    const fileOnlyRules = new Set(rules.filter(({ rule }) => !rule.checkCatalog).map(({ rule }) => rule.name));
    const stateOf = (suppression: Suppression): ControlComment['state'] =>
      this.#usedSuppressions.has(suppression) ? 'used' : fileOnlyRules.has(suppression.rule) ? 'unused' : 'unchecked';
    const controlComments: ControlComment[] = [
      ...active.map((entry) => ({ start: entry.start, end: entry.end, rule: entry.rule, state: stateOf(entry) })),
      ...unbalanced.map(({ start, end, rule }) => ({ start, end, rule, state: 'unbalanced' as const })),
    ];
    for (const enabled of rules.filter(({ rule }) => rule.checkControlComments)) {
      this.#guard(enabled, () => enabled.rule.checkControlComments!({ ...this.#contextFor(enabled), controlComments }));
    }
  }

  #contextFor(enabled: EnabledRule): RuleContext {
    const { file, kind, settings, analysis } = this.#job;
    return {
      file: file as SourceFile,
      kind,
      options: enabled.options,
      settings,
      project: analysis.project,
      analysis,
      module: this.#module,
      isOn: this.#isOn,
      definition: this.#definition,
      report: (report) => this.#report(enabled, report),
      couldNotCheck: this.#couldNotCheck,
    };
  }

  readonly #couldNotCheck = (blindSpot: BlindSpot): void => void (this.#blindSpots ??= []).push(blindSpot);

  readonly #isOn = (name: string): boolean => this.#job.rules.some(({ rule }) => rule.name === name);

  readonly #module = (): Module | undefined => this.#job.analysis.project.moduleOf(this.#job.file.path);

  readonly #definition = (): Definition | undefined =>
    this.#current && hasBody(this.#current) ? this.#current : this.#ancestors.findLast(hasBody);

  readonly #fileOf: FileOf = ({ path }) => {
    const { file, analysis } = this.#job;
    const other = path === undefined || path === file.path ? file : analysis.project.text(path);
    if (!other) throw new Error(`it reported a place in ${path}, which cannot be read`);
    return other;
  };

  #report(enabled: EnabledRule, report: Report): void {
    const key = `${enabled.rule.name} ${report.at.start} ${report.message}`;
    if (this.#reported.has(key)) return;
    this.#reported.add(key);

    const { file } = this.#job;
    const canBeFixed = !report.fix || !('tree' in file) || !isTangled(file);
    const finding = toFinding(canBeFixed ? report : { ...report, fix: undefined }, enabled, this.#fileOf);
    const canBeIgnored = finding.rule !== SYNTAX_RULE && finding.path === file.path;
    const suppression = canBeIgnored ? suppressionOf(this.#suppressions, finding.rule, finding.line) : undefined;
    if (suppression) this.#usedSuppressions.add(suppression);
    this.#findings.push(suppression ? { ...finding, ignored: { reason: suppression.reason } } : finding);
  }

  #guard(enabled: EnabledRule, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(enabled, error);
    }
  }

  #fail(enabled: EnabledRule, error: unknown): void {
    if (this.#failures.has(enabled)) return;
    this.#failures.set(enabled, ruleFailure(enabled.rule, enabled.origin, error, this.#job.file.path));
  }
}
