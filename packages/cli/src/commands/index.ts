import type { Command } from '../command.ts';

interface Entry {
  readonly summary: string;
  /** Imported on demand, so that a run evaluates only the modules that it uses. */
  readonly load: () => Promise<{ readonly default: Command }>;
}

/** In the order of `pplint --help`. */
export const commands: Readonly<Record<string, Entry>> = {
  check: { summary: 'Report faults and style findings (the default command)', load: () => import('./check.ts') },
  format: { summary: 'Format manifests in place', load: () => import('./format.ts') },
  install: {
    summary: 'Fetch the modules that the Puppetfile pins, for checks to use',
    load: () => import('./install.ts'),
  },
  doctor: { summary: 'Show what pplint found here, and what it cannot see', load: () => import('./doctor.ts') },
  init: { summary: 'Set up a repository: settings, a baseline, a hook and CI jobs', load: () => import('./init.ts') },
  new: { summary: 'Start a module, class, defined type, role or profile', load: () => import('./new.ts') },
  docs: { summary: "Write a module's REFERENCE.md", load: () => import('./docs.ts') },
  rules: { summary: 'List the rules, and show which are on here', load: () => import('./rules.ts') },
  explain: { summary: 'Say what a rule finds and why, with examples', load: () => import('./explain.ts') },
  graph: { summary: 'Draw the includes or the ordering of a node or class', load: () => import('./graph.ts') },
  diff: { summary: 'Show what a change does to the catalog of every node', load: () => import('./diff.ts') },
  affected: { summary: 'List the roles and nodes that a change can reach', load: () => import('./affected.ts') },
  catalog: { summary: 'Show the resources that a node or class would get', load: () => import('./catalog.ts') },
  lookup: { summary: 'Show where Hiera finds a key, and which value wins', load: () => import('./lookup.ts') },
  deps: { summary: 'List the modules that are declared, installed and required', load: () => import('./deps.ts') },
  parse: { summary: 'Print the syntax tree of a file', load: () => import('./parse.ts') },
  lsp: { summary: 'Run the language server, for an editor', load: () => import('./lsp.ts') },
};
