import { Lines, type Range } from '@pplint/grammar';
import { parentOf, toAbsolute } from '@pplint/project';
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { UserError } from '../finding.ts';
import { type Rule, SYNTAX_RULE } from '../rule.ts';
import type { RuleSetting, Settings } from '../settings.ts';
import { messageOf } from '../to-finding.ts';
import type { Ban } from './bans.ts';
import { ConfigurationError } from './configuration-error.ts';
import { jsonTypeOf, type KeyPath, type Mistake, mistakesIn, type Schema, suggest } from './validate.ts';

type WrittenSeverity = NonNullable<RuleSetting['severity']> | boolean;
type WrittenRules = Record<string, WrittenSeverity | { severity?: WrittenSeverity; options?: Record<string, unknown> }>;

/** The file's content once it matches schema.json, with empty keys dropped. */
interface Written {
  presets?: string[];
  rules?: WrittenRules;
  overrides?: { files: string[]; rules: WrittenRules }[];
  exclude?: string[];
  modulepath?: string[];
  enc?: string;
  facts?: string;
  hiera_config?: string;
  baseline?: string;
  fail_on?: Settings['failOn'];
  assume?: Settings['assume'];
  top_scope_variables?: string[];
  puppet_version?: number;
  format?: { indent_width?: number; line_width?: number; strict_indent_version?: number };
  custom_rules?: string[];
  forbid?: Ban[];
}

function toRuleSettings(rules: WrittenRules): Record<string, RuleSetting> {
  const entries = Object.entries(rules).map(([name, written]) => {
    const { severity = 'on', options } =
      typeof written === 'object' ? written : { severity: written, options: undefined };
    return [name, { severity: severity === true ? 'on' : severity === false ? 'off' : severity, options }];
  });
  return Object.fromEntries(entries);
}

function optionsSchema({ options = {} }: Rule): Schema {
  const types = Object.entries(options).map(([key, value]) => [
    key,
    value === undefined || value === null ? {} : { type: jsonTypeOf(value) },
  ]);
  return { additionalProperties: false, properties: Object.fromEntries(types) };
}

function* ruleMistakes(written: WrittenRules, rules: readonly Rule[], at: KeyPath): Generator<Mistake> {
  for (const [name, { severity, options }] of Object.entries(toRuleSettings(written))) {
    const rule = rules.find((candidate) => candidate.name === name);
    const names = rules.map((known) => known.name);
    if (!rule) yield { at: [...at, name], message: `unknown rule '${name}'${suggest(name, names)}` };
    else if (name === SYNTAX_RULE && severity !== 'on' && severity !== 'error') {
      yield { at: [...at, name], message: `'${name}' is always an error; to skip a file, list it under 'exclude'` };
    } else if (options) yield* mistakesIn(options, optionsSchema(rule), [...at, name, 'options']);
  }
}

function* banMistakes(ban: Ban, at: KeyPath): Generator<Mistake> {
  const subjects = [ban.function, ban.class, ban.resource_type ?? ban.attribute].filter((name) => name !== undefined);
  if (subjects.length !== 1)
    yield { at, message: "this entry needs one of 'function', 'class', 'resource_type' and 'attribute'" };
  if (ban.value !== undefined && ban.attribute === undefined)
    yield { at: [...at, 'value'], message: "'value' needs 'attribute'" };
  if (ban.name !== undefined && !/^[a-z0-9_]+$/.test(ban.name))
    yield { at: [...at, 'name'], message: "'name' must be in snake_case" };
}

/** A `pplint.yaml`. Each mistake in it is thrown as an error that names its line. */
export class ConfigFile {
  readonly #path: string;
  readonly #name: string;
  readonly #directory: string;
  readonly #lines: Lines;
  readonly #document: Document;
  readonly #written: Written;

  /** `name` is the path as the user should see it. */
  constructor(path: string, name: string, text: string) {
    this.#path = path;
    this.#name = name;
    this.#directory = parentOf(path);
    this.#lines = new Lines(text);
    this.#document = parseDocument(text, { prettyErrors: false, merge: true, logLevel: 'error' });
    const [error] = this.#document.errors;
    if (error)
      this.#throw([{ start: error.pos[0], end: error.pos[1], message: `this is not valid YAML: ${error.message}` }]);

    let content: unknown;
    try {
      content = this.#document.toJS() ?? {};
    } catch (cause) {
      throw new UserError(`${name}: this is not valid YAML: ${messageOf(cause)}`);
    }
    this.refuse([...mistakesIn(content)]);
    this.#written = JSON.parse(JSON.stringify(content), (_, value) => value ?? undefined);
    this.refuse(this.bans.flatMap((ban, index) => [...banMistakes(ban, ['forbid', index])]));
  }

  get customRules(): readonly string[] {
    return this.#written.custom_rules ?? [];
  }

  get bans(): readonly Ban[] {
    // YAML reads 0777 as 777, and a ban on a file mode means the digits as written.
    const asWritten = (index: number): string | undefined => {
      const node = this.#document.getIn(['forbid', index, 'value'], true);
      return isScalar(node) ? node.source : undefined;
    };
    return (this.#written.forbid ?? []).map((ban, index) =>
      typeof ban.value === 'number' ? { ...ban, value: asWritten(index) ?? ban.value } : ban,
    );
  }

  get settings(): Settings {
    const written = this.#written;
    const absolute = (path: string): string => toAbsolute(path, this.#directory);
    return {
      presets: written.presets,
      rules: toRuleSettings(written.rules ?? {}),
      overrides: written.overrides?.map(({ files, rules }) => ({ files, rules: toRuleSettings(rules) })),
      exclude: written.exclude,
      modulepath: written.modulepath?.map(absolute),
      enc: written.enc === undefined ? undefined : absolute(written.enc),
      facts: written.facts === undefined ? undefined : absolute(written.facts),
      hieraConfig: written.hiera_config === undefined ? undefined : absolute(written.hiera_config),
      baseline: written.baseline === undefined ? undefined : absolute(written.baseline),
      failOn: written.fail_on,
      assume: written.assume,
      topScopeVariables: written.top_scope_variables?.map((name) => name.replace(/^\$?(::)?/, '')),
      puppetVersion: written.puppet_version,
      indentWidth: written.format?.indent_width,
      lineWidth: written.format?.line_width,
      strictIndentVersion: written.format?.strict_indent_version,
    };
  }

  checkPresetNames(presets: readonly string[]): void {
    this.refuse(
      (this.#written.presets ?? []).flatMap((name, index) =>
        presets.includes(name)
          ? []
          : { at: ['presets', index], message: `unknown preset '${name}'${suggest(name, presets)}` },
      ),
    );
  }

  checkRuleNames(known: readonly Rule[]): void {
    const { rules = {}, overrides = [] } = this.#written;
    this.refuse([
      ...ruleMistakes(rules, known, ['rules']),
      ...overrides.flatMap((override, index) => [
        ...ruleMistakes(override.rules, known, ['overrides', index, 'rules']),
      ]),
    ]);
  }

  refuse(mistakes: readonly Mistake[]): void {
    if (mistakes.length > 0) this.#throw(mistakes.map(({ at, message }) => ({ ...this.#rangeOf(at), message })));
  }

  #throw(mistakes: readonly (Range & { readonly message: string })[]): never {
    const lines = mistakes.map(({ start, message }) => {
      const { line, column } = this.#lines.positionAt(start);
      return `${this.#name}:${line}:${column}: ${message}`;
    });
    throw new ConfigurationError(
      lines,
      mistakes.map((mistake) => ({ ...mistake, path: this.#path })),
    );
  }

  #rangeOf(at: KeyPath): Range {
    if (at.length === 0) return { start: 0, end: 0 };
    const [parentPath, step] = [at.slice(0, -1), at.at(-1)];
    const parent = this.#document.getIn(parentPath, true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === step)?.key
      : isSeq(parent) && parent.items[Number(step)];
    return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : this.#rangeOf(parentPath);
  }
}
