import { groupBy } from '@pplint/base/collections';
import { hostOf } from '../hiera/host-names.ts';
import type { SourceFile } from '../model.ts';
import type { Project } from '../project-interface.ts';
import { matchRegex } from '../ruby/regex.ts';
import { bareCode } from '../skeleton.ts';
import { shortName, strayHostFiles } from './hosts.ts';
import type { HostFiles, NodeBlock, Start } from './model.ts';

export const namesOf = ({ node }: NodeBlock): string[] =>
  node.matches.flatMap((match) => (match.type === 'String' || match.type === 'Name' ? match.value.toLowerCase() : []));
export const patternsOf = ({ node }: NodeBlock): string[] =>
  node.matches.flatMap((it) => (it.type === 'Regex' ? it.pattern : []));
const isDefault = (block: NodeBlock): boolean =>
  block.node.matches.some(({ type }) => type === 'Default') || namesOf(block).includes('default');

/** The main manifests, and the nodes that they define. */
export class MainManifest {
  readonly #project: Project;
  readonly files: readonly SourceFile[];
  readonly blocks: readonly NodeBlock[];
  readonly #byName = new Map<string, NodeBlock>();
  readonly byDefault: NodeBlock | undefined;
  readonly #strays: (domain: string) => readonly HostFiles[];

  constructor(project: Project, manifests = project.mainManifestGroups()[0] ?? []) {
    this.#project = project;
    this.#strays = project.inputs.memo((domain: string) => this.#findStrays(domain));
    this.files = manifests.flatMap((path) => project.source(path) ?? []);
    this.blocks = this.files.flatMap((file) =>
      file.tree.statements.flatMap((node) => (node.type === 'NodeDefinition' ? { file, node } : [])),
    );
    for (const block of this.blocks.toReversed()) for (const name of namesOf(block)) this.#byName.set(name, block);
    this.#byName.delete('default');
    this.byDefault = this.blocks.find(isDefault);
  }

  /** As Puppet chooses; null if a regex cannot be matched. */
  #blockFor(name: string): NodeBlock | undefined | null {
    const exact = this.#byName.get(name.toLowerCase());
    if (exact) return exact;
    for (const block of this.blocks) {
      const matches = patternsOf(block).map((pattern) => matchRegex(pattern, name.toLowerCase()));
      if (matches.some(Boolean)) return block;
      if (matches.includes(undefined)) return null;
    }
    return this.byDefault;
  }

  /** Undefined if Puppet has no definition for it. */
  named(name: string, path?: string): Start | undefined {
    const nodes = this.#project.encNodes();
    const enc = nodes.find((node) => node.name === name);
    const block = this.#blockFor(name);
    const from = enc?.path ?? path ?? block?.file.path ?? this.files[0]?.path;
    if (from === undefined || (block === undefined && this.blocks.length > 0 && !enc)) return undefined;
    // Before Puppet 7, `node 'web1'` also took web1.example.com.
    const isShortened =
      !enc &&
      !name.includes('.') &&
      this.#project.hiera.sources().some(({ bindings }) => bindings.some(({ value }) => value.startsWith(`${name}.`)));
    const isByDefault =
      !enc && block !== undefined && block === this.byDefault && !this.#byName.has(name.toLowerCase());
    return {
      entryPoint: { id: `node ${name}`, kind: 'node', name, path: from, ...(isByDefault && { isByDefault }) },
      block: block ?? undefined,
      enc,
      certname: isShortened ? undefined : name,
      hostname: name.split('.', 1)[0],
      isImplied: path !== undefined,
      strayHostFiles: path === undefined ? () => this.#strays(name.replace(/^[^.]*/, '')) : undefined,
      hasUnknownCallers: block === null || (!enc && this.#project.hasEnc()),
    };
  }

  /** A host that has no domain is tried with the one that is given, dot included. */
  #findStrays(domain: string): HostFiles[] {
    const names = new Set([...this.#byName.keys(), ...this.#project.encNodes().map(({ name }) => name)].map(shortName));
    return strayHostFiles(this.#project, ({ name, isFullName }) => {
      if (names.has(shortName(name))) return true;
      const block = this.#blockFor(isFullName ? name : name + domain);
      return block !== undefined && block !== this.byDefault;
    });
  }

  /** By id. */
  nodes(): Map<string, Start> {
    const starts = new Map<string, Start>();
    const add = (start: Start | undefined): void => {
      if (start && !starts.has(start.entryPoint.id)) starts.set(start.entryPoint.id, start);
    };
    for (const { name } of this.#project.encNodes()) add(this.named(name));
    const classified = new Set([...starts.values()].map(({ block }) => block));
    for (const name of [...this.#byName.keys()].sort()) add(this.named(name));
    for (const start of this.#unnamed(classified)) add(start);
    if (this.files.length > 0) for (const start of this.#hosts()) add(start);
    return starts;
  }

  /** Regex nodes with the same body get the same catalog, so one evaluation serves them all. */
  *#unnamed(classified: ReadonlySet<NodeBlock | undefined>): Generator<Start> {
    const hasUnknownCallers = this.#project.hasEnc();
    const regexBlocks = this.blocks.filter(
      (block) => !classified.has(block) && block !== this.byDefault && patternsOf(block).length > 0,
    );
    const groups = groupBy(regexBlocks, ({ file, node }) => bareCode(file, node.body));
    for (const blocks of groups.values()) {
      const [name, ...alike] = blocks.map((block) => `/${patternsOf(block).join('/, /')}/`);
      const entryPoint = { id: `node ${name}`, kind: 'node', name: name!, path: blocks[0]!.file.path, alike } as const;
      yield { entryPoint, block: blocks[0], patterns: blocks.flatMap(patternsOf), hasUnknownCallers };
    }
    const path = (this.byDefault?.file ?? this.files[0])?.path;
    if (path === undefined || classified.has(this.byDefault) || (!this.byDefault && this.blocks.length > 0)) return;
    const entryPoint = { id: 'node default', kind: 'node', name: 'default', path } as const;
    yield { entryPoint, block: this.byDefault, isAnyNode: this.blocks.length <= 1, hasUnknownCallers };
  }

  /** A Hiera file for one host shows that the host exists. */
  *#hosts(): Generator<Start | undefined> {
    const project = this.#project;
    const isClassified = project.encNodes().length > 0;
    const known = new Set([...this.#byName.keys()].map((name) => name.split('.', 1)[0]));
    for (const source of isClassified ? [] : project.hiera.sources()) {
      const host = source.exact ? hostOf(source) : undefined;
      if (host?.isFullName) yield this.named(host.name, source.path);
      // Without its domain, a host can be placed only where no regex might take it.
      if (!host || host.isFullName || known.has(host.name) || this.blocks.some((it) => patternsOf(it).length > 0))
        continue;
      const start = this.named(host.name, source.path);
      yield start && { ...start, certname: undefined };
    }
  }
}
