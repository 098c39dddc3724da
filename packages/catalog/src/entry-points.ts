import { type Analysis, matchRegex } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import { type NodeDefinition, walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import {
  bareCode,
  type EncNode,
  isRoleChoice,
  isWholeRole,
  type Project,
  relativePath,
  roleModulesOf,
  type SourceFile,
} from '@pplint/project';
import { type HostName, type HostFiles, hostOf, shortName, strayHostFiles } from './hosts.ts';
import type { EntryPoint } from './model.ts';

export interface NodeBlock {
  readonly file: SourceFile;
  readonly node: NodeDefinition;
}

/** All that is known of an entry point before it is evaluated. */
export interface Start {
  readonly entryPoint: EntryPoint;
  /** The class or define is evaluated without the site, and with unknown arguments. */
  readonly isAlone?: boolean;
  /** The main manifests that it is compiled from, if they are not the site's own. */
  readonly manifests?: readonly string[];
  /** The node definition to evaluate. */
  readonly block?: NodeBlock | undefined;
  readonly enc?: EncNode | undefined;
  readonly certname?: string | undefined;
  readonly hostname?: string | undefined;
  /** The regexes of the node definitions that it stands for. */
  readonly patterns?: readonly string[];
  /** No other node definition takes any name. */
  readonly isAnyNode?: boolean;
  /** A module without a site is shown as if the site had no data for it. */
  readonly ignoresUnseenData?: boolean;
  /** Only a Hiera file tells of this host. */
  readonly isImplied?: boolean;
  /** For a node that is known by its certname: the host files that may be its own under another name. */
  readonly strayHostFiles?: (() => readonly HostFiles[]) | undefined;
  /** The class that a computed name such as `"role::${role}"` is taken to be. */
  readonly role?: string;
  /** Classes may reach the node in ways that are not seen. */
  readonly hasUnknownCallers?: boolean;
}

export function mayBeNode({ patterns, hostname }: Start, host: HostName): boolean {
  if (hostname !== undefined) return host.name.split('.', 1)[0] === hostname;
  return !patterns || !host.isFullName || patterns.some((pattern) => matchRegex(pattern, host.name) !== null);
}

const namesOf = ({ node }: NodeBlock): string[] =>
  node.matches.flatMap((match) => (match.type === 'String' || match.type === 'Name' ? match.value.toLowerCase() : []));
const patternsOf = ({ node }: NodeBlock): string[] =>
  node.matches.flatMap((it) => (it.type === 'Regex' ? it.pattern : []));
const isDefault = (block: NodeBlock): boolean =>
  block.node.matches.some(({ type }) => type === 'Default') || namesOf(block).includes('default');

interface Classification {
  /** The words of the main manifests, and the ENC's classes. */
  readonly mentioned: ReadonlySet<string>;
  /** Where a name such as `"role::${role}"` is built. */
  readonly chooser: { readonly block: NodeBlock | undefined } | undefined;
}

/** The main manifests, and the ways in which they classify nodes. */
export class MainManifest {
  readonly #project: Project;
  readonly #files: readonly SourceFile[];
  readonly #blocks: readonly NodeBlock[];
  readonly #byName = new Map<string, NodeBlock>();
  readonly #default: NodeBlock | undefined;
  readonly #classification: () => Classification;
  readonly #strays: (domain: string) => readonly HostFiles[];

  constructor({ project }: Analysis, manifests = project.mainManifestGroups()[0] ?? []) {
    this.#project = project;
    this.#classification = project.inputs.lazy(() => this.#readClassification());
    this.#strays = project.inputs.memo((domain: string) => this.#findStrays(domain));
    this.#files = manifests.flatMap((path) => project.source(path) ?? []);
    this.#blocks = this.#files.flatMap((file) =>
      file.tree.statements.flatMap((node) => (node.type === 'NodeDefinition' ? { file, node } : [])),
    );
    for (const block of this.#blocks.toReversed()) for (const name of namesOf(block)) this.#byName.set(name, block);
    this.#byName.delete('default');
    this.#default = this.#blocks.find(isDefault);
  }

  /** As Puppet chooses; null if a regex cannot be matched. */
  #blockFor(name: string): NodeBlock | undefined | null {
    const exact = this.#byName.get(name.toLowerCase());
    if (exact) return exact;
    for (const block of this.#blocks) {
      const matches = patternsOf(block).map((pattern) => matchRegex(pattern, name.toLowerCase()));
      if (matches.some(Boolean)) return block;
      if (matches.includes(undefined)) return null;
    }
    return this.#default;
  }

  /** Undefined if Puppet has no definition for it. */
  named(name: string, path?: string): Start | undefined {
    const nodes = this.#project.encNodes();
    const enc = nodes.find((node) => node.name === name);
    const block = this.#blockFor(name);
    const from = enc?.path ?? path ?? block?.file.path ?? this.#files[0]?.path;
    if (from === undefined || (block === undefined && this.#blocks.length > 0 && !enc)) return undefined;
    // Before Puppet 7, `node 'web1'` also took web1.example.com.
    const isShortened =
      !enc &&
      !name.includes('.') &&
      this.#project.hiera.sources().some(({ bindings }) => bindings.some(({ value }) => value.startsWith(`${name}.`)));
    const isByDefault = !enc && block !== undefined && block === this.#default && !this.#byName.has(name.toLowerCase());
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
      return block !== undefined && block !== this.#default;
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
    if (this.#files.length > 0) for (const start of this.#hosts()) add(start);
    return starts;
  }

  /** Regex nodes with the same body get the same catalog, so one evaluation serves them all. */
  *#unnamed(classified: ReadonlySet<NodeBlock | undefined>): Generator<Start> {
    const hasUnknownCallers = this.#project.hasEnc();
    const regexBlocks = this.#blocks.filter(
      (block) => !classified.has(block) && block !== this.#default && patternsOf(block).length > 0,
    );
    const groups = groupBy(regexBlocks, ({ file, node }) => bareCode(file, node.body));
    for (const blocks of groups.values()) {
      const [name, ...alike] = blocks.map((block) => `/${patternsOf(block).join('/, /')}/`);
      const entryPoint = { id: `node ${name}`, kind: 'node', name: name!, path: blocks[0]!.file.path, alike } as const;
      yield { entryPoint, block: blocks[0], patterns: blocks.flatMap(patternsOf), hasUnknownCallers };
    }
    const path = (this.#default?.file ?? this.#files[0])?.path;
    if (path === undefined || classified.has(this.#default) || (!this.#default && this.#blocks.length > 0)) return;
    const entryPoint = { id: 'node default', kind: 'node', name: 'default', path } as const;
    yield { entryPoint, block: this.#default, isAnyNode: this.#blocks.length <= 1, hasUnknownCallers };
  }

  /** A Hiera file for one host shows that the host exists. */
  *#hosts(): Generator<Start | undefined> {
    const project = this.#project;
    const isClassified = project.encNodes().length > 0;
    const known = new Set([...this.#byName.keys()].map((name) => name.split('.', 1)[0]));
    for (const source of isClassified ? [] : project.hiera.sources()) {
      const host = source.exact ? hostOf(project, source) : undefined;
      if (host?.isFullName) yield this.named(host.name, source.path);
      // Without its domain, a host can be placed only where no regex might take it.
      if (!host || host.isFullName || known.has(host.name) || this.#blocks.some((it) => patternsOf(it).length > 0))
        continue;
      const start = this.named(host.name, source.path);
      yield start && { ...start, certname: undefined };
    }
  }

  /** Whether an ENC that is not seen may give the classes of this entry point their parameters. */
  mayHaveUnseenEnc({ entryPoint, enc, hasUnknownCallers }: Start): boolean {
    if (enc || entryPoint.kind === 'class' || entryPoint.kind === 'define') return false;
    if (hasUnknownCallers) return true;
    // There are roles, and nothing in sight gives a node one.
    const { mentioned, chooser } = this.#classification();
    const roles = roleModulesOf(this.#project).map(({ name }) => name);
    const mayClassify = (word: string): boolean =>
      /^(?:lookup|hiera\w*)$/.test(word) || roles.includes(word.split('::', 1)[0]!);
    return roles.length > 0 && !chooser && ![...mentioned].some(mayClassify);
  }

  /** The roles that no node is given by name. */
  roles(): EntryPoint[] {
    const project = this.#project;
    const roles = new Map<string, EntryPoint>();
    for (const module of roleModulesOf(project)) {
      const { mentioned, chooser } = this.#classification();
      for (const path of project.manifestsOf(module)) {
        for (const { name } of project.definitionsIn(path).filter(isWholeRole)) {
          const isMentioned = mentioned.has(name) || mentioned.has(name.slice(module.name.length + 2));
          if ((isMentioned && !chooser) || roles.has(name)) continue;
          roles.set(name, { id: `class ${name}`, kind: 'role', name, path });
        }
      }
    }
    return [...roles.values()];
  }

  /** It reads no role, so that an edit to one does not redo the others. */
  role(entryPoint: EntryPoint): Start {
    const { chooser } = this.#classification();
    return {
      entryPoint,
      role: entryPoint.name,
      block: chooser && (chooser.block ?? this.#default),
      hasUnknownCallers: !chooser || this.#project.hasEnc(),
    };
  }

  #readClassification(): Classification {
    const mentioned = new Set(this.#project.encNodes().flatMap(({ classes }) => classes.map(({ name }) => name)));
    let chooser: Classification['chooser'];
    for (const file of this.#files) {
      walk(file.tree, (node, ancestors) => {
        if (node.type === 'Name' || node.type === 'String') mentioned.add(normalName(node.value));
        if (isRoleChoice(node)) chooser ??= { block: this.#blocks.find((block) => ancestors.includes(block.node)) };
      });
    }
    return { mentioned, chooser };
  }
}

/** The nodes of the manifests that are applied alone, beside the site's own. */
export function* startsApart(analysis: Analysis): Generator<[string, Start]> {
  const { project } = analysis;
  for (const manifests of project.mainManifestGroups().slice(1)) {
    for (const start of new MainManifest(analysis, manifests).nodes().values()) {
      if (start.isImplied || start.enc) continue;
      const name = `${start.entryPoint.name} of ${relativePath(project.root, manifests[0]!)}`;
      const id = `node ${name}`;
      yield [id, { ...start, manifests, entryPoint: { ...start.entryPoint, id, name } }];
    }
  }
}
