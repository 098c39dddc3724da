import assert from 'node:assert/strict';
import { Inputs, MemoryHost, relativePath, Workspace } from '@pplint/project';
import { Configuration } from './config/configuration.ts';
import { type Finding, mergeFindings } from './finding.ts';
import { nothingSet } from './puppet-lint/index.ts';
import { defineRule, type Example, type Rule, type SharedSettings, SYNTAX_RULE } from './rule.ts';
import { Session } from './session.ts';

export interface RuleTesterOptions<Options> {
  readonly options?: Partial<Options>;
  readonly settings?: Partial<SharedSettings>;
}

export interface Expected {
  /** The line of each finding, in order. */
  readonly lines?: readonly number[];
  /** Part of the first finding's message. */
  readonly message?: string | RegExp;
  /** The last file's text after all fixes, unsafe ones too. */
  readonly fixed?: string;
}

const ROOT = '/repo';

/** So that an example that does not parse is noticed, and a fix that breaks one is dropped. */
const parses = defineRule({
  name: SYNTAX_RULE,
  summary: '',
  why: '',
  bad: '',
  good: '',
  files: ['manifest', 'plan', 'epp'],
  onBrokenCode: true,
  create: ({ file, report }) => file.errors.forEach((at) => report({ at, message: at.message })),
});

const describe = (findings: readonly Finding[]): string =>
  findings.map(({ path, line, message }) => `\n  ${path}:${line}: ${message}`).join('');

/**
 * Runs one rule on a control repo held in memory, with any test runner. An example is the repo's files by path, or a
 * string that stands for `manifests/site.pp`. Files under `enc/` are ENC output, and those under `facts/` real facts.
 */
export class RuleTester<Options extends object = object> {
  readonly #rule: Rule<Options>;
  readonly #options: RuleTesterOptions<Options>;

  constructor(rule: Rule<Options>, options: RuleTesterOptions<Options> = {}) {
    this.#rule = rule;
    this.#options = options;
  }

  /** The rule's findings, with paths as in the example. */
  check(example: Example): Finding[] {
    const { session, paths } = this.#open(example);
    const checked = paths.filter((path) => session.project.fileKind(path));
    const outcomes = checked.map((path) => session.fileOutcome(path));
    const steps = session.checkCatalogs(paths);
    let step = steps.next();
    while (!step.done) step = steps.next();
    const [failure] = [...outcomes, step.value].flatMap((outcome) => outcome.failures);
    if (failure) assert.fail(failure.message);

    const relative = <Located extends { path: string }>(item: Located): Located => ({
      ...item,
      path: relativePath(ROOT, item.path),
    });
    const findings = mergeFindings(
      outcomes.flatMap((outcome) => outcome.findings),
      step.value.findings,
    )
      .filter(({ ignored }) => !ignored)
      .map((finding) => ({ ...relative(finding), related: finding.related.map(relative) }));
    const isBroken = checked.some((path) => /\.e?pp$/.test(path) && session.project.source(path)?.recovered);
    if (isBroken && !this.#rule.onBrokenCode) {
      assert.fail(`the example does not parse:${describe(findings.filter(({ rule }) => rule === SYNTAX_RULE))}`);
    }
    return findings.filter(({ rule }) => rule === this.#rule.name);
  }

  /** The last file's text after all fixes, unsafe ones too. */
  fix(example: Example): string {
    const { session, paths } = this.#open(example);
    const path = paths.at(-1)!;
    return (session.fix(path, true) ?? session.project.text(path)!).text;
  }

  /** Throws if the rule finds anything. */
  valid(example: Example): void {
    const findings = this.check(example);
    assert.ok(findings.length === 0, `${this.#rule.name} should find nothing, but found:${describe(findings)}`);
  }

  /** Throws unless the rule finds something, and all that is expected holds. */
  invalid(example: Example, { lines, message, fixed }: Expected = {}): void {
    const findings = this.check(example);
    assert.ok(findings[0], `${this.#rule.name} should find something`);
    if (lines)
      assert.deepEqual(
        findings.map(({ line }) => line),
        lines,
        `expected lines ${lines.join(', ')}, but found:${describe(findings)}`,
      );
    if (message instanceof RegExp) assert.match(findings[0].message, message);
    else if (message)
      assert.ok(findings[0].message.includes(message), `expected '${message}' in:${describe(findings)}`);
    if (fixed !== undefined) assert.equal(this.fix(example), fixed);
  }

  #open(example: Example): { session: Session; paths: string[] } {
    const files = typeof example === 'string' ? { 'manifests/site.pp': example } : example;
    const texts = Object.fromEntries(Object.entries(files).map(([name, text]) => [`${ROOT}/${name}`, text]));
    // An entry that does not exist would mean that there are modules out of sight.
    const modulepath = ['site', 'site-modules', 'modules'].filter((entry) =>
      Object.keys(files).some((name) => name.startsWith(`${entry}/`)),
    );
    const environment = {
      [`${ROOT}/environment.conf`]: modulepath.length > 0 ? `modulepath = ${modulepath.join(':')}\n` : '',
    };
    const host = new MemoryHost('metadata.json' in files ? texts : { ...environment, ...texts });

    const rule = this.#rule as Rule;
    const ruleSet = { rules: rule.name === SYNTAX_RULE ? [rule] : [parses, rule], presets: {} };
    const { options, settings } = this.#options;
    const [enc, facts] = [`${ROOT}/enc`, `${ROOT}/facts`].map((path) => host.kind(path) && path);
    const configuration = new Configuration({
      directory: ROOT,
      layers: [{ ...settings, enc, facts, presets: [], rules: { [rule.name]: { severity: 'on', options } } }],
      sources: { ...ruleSet, custom: [] },
      puppetLint: nothingSet(),
      notices: [],
      bans: [],
      awaitsTrust: false,
      editorConfig: undefined,
      customFingerprint: '',
    });
    const project = new Workspace(new Inputs(host), configuration.projectOptions).projectOf(ROOT);
    return { session: new Session(project, configuration, ruleSet), paths: Object.keys(texts) };
  }
}
