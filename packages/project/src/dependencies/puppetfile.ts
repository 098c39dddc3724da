import type { Files } from '../files.ts';
import type { TextFile } from '../model.ts';
import { joinPath, parentOf, toAbsolute } from '../paths.ts';
import type { Puppetfile, PuppetfileFault, PuppetfileModule } from './model.ts';
import type { PuppetfileCall } from './puppetfile-calls.ts';
import { type Objection, type OtherTool, rangeOf, readModule } from './puppetfile-module.ts';
import { readPlainPuppetfile } from './puppetfile-plain.ts';
import { readRubyPuppetfile } from './puppetfile-ruby.ts';

const OF_LIBRARIAN = /^(?:metadata|modulefile|git|path|github_tarball)$/;
const G10K_SETTING = /^forge\.(baseUrl|cacheTtl)[ \t]+['"]?([^\s'"]+).*/gim;
const ONLY_R10K = /^(?:moduledir|latest|control_branch|default_branch|install_path|local)$/;

/** Why r10k fails on a call, whatever module it is about. */
function objectionTo(call: PuppetfileCall, text: string): Objection | undefined {
  const { name, positional, options = [] } = call;
  if (!/^(?:mod|forge|moduledir)$/.test(name)) {
    if (name === 'exclusion' || call.isKnown) return undefined;
    const takenBy = OF_LIBRARIAN.test(name) ? 'librarian-puppet' : undefined;
    return { ...rangeOf([call]), message: `r10k knows no ${name}`, help: 'it knows mod, forge and moduledir', takenBy };
  }
  const bare = [...positional, ...options.map(({ value }) => value)].find(({ kind }) => kind === 'undefined');
  if (bare) {
    const word = text.slice(bare.start, bare.end);
    const help = /^(?:latest|control_branch)$/.test(word) ? `write :${word}` : 'a text needs quotes';
    return { ...rangeOf([bare]), message: `Ruby knows no ${word}`, help };
  }
  const isAmiss = positional.length === 0 || (name !== 'mod' && positional.length > 1);
  return isAmiss ? { ...rangeOf([call]), message: `${name} needs one text in quotes after it` } : undefined;
}

function isOnlyForR10k({ name, positional, options = [] }: PuppetfileCall): boolean {
  const given = [...positional, ...options.flatMap(({ key, value }) => [key, value])];
  return ONLY_R10K.test(name) || given.some(({ kind, value }) => kind === 'symbol' && ONLY_R10K.test(value!));
}

/** The tool that the files around show to be in use, in place of r10k or beside it. */
function otherToolOf(files: Files, { path, text }: TextFile): OtherTool | undefined {
  const beside = (name: string): string => joinPath(parentOf(path), name);
  if (text.search(G10K_SETTING) >= 0 || files.inputs.kind(beside('g10k.yaml'))) return 'g10k';
  const isLibrarians =
    /^#\^syntax detection/m.test(text) ||
    [`${path}.lock`, beside('.librarian')].some((each) => files.inputs.kind(each)) ||
    /^[^#\n]*['"]librarian-puppet/m.test(files.text(beside('Gemfile'))?.text ?? '');
  return isLibrarians ? 'librarian-puppet' : undefined;
}

/** Reads it as r10k does. It is never run, so any other Ruby only makes the list incomplete. */
export function readPuppetfile(files: Files, file: TextFile): Puppetfile {
  const { path } = file;
  // They are no Ruby.
  const text = file.text.replace(G10K_SETTING, (line) => ' '.repeat(line.length));
  const { calls, hasOtherRuby, errors } = readPlainPuppetfile(text) ?? readRubyPuppetfile(text);
  const objections: Objection[] = [];
  const modules: PuppetfileModule[] = [];
  let moduleDirectory = joinPath(parentOf(path), 'modules');
  let forge = [...file.text.matchAll(G10K_SETTING)].find(([, name]) => /url/i.test(name!))?.[2];
  let complete = !hasOtherRuby;
  for (const call of calls) {
    const value = call.positional[0]?.value;
    const method = value === undefined ? '' : call.name;
    const object = (objection: Objection): unknown => call.isConditional || objections.push(objection);
    const objection = objectionTo(call, text);
    if (objection) object(objection);
    if (method === 'mod') modules.push(readModule(call, { path, moduleDirectory, object }));
    else if (method === 'moduledir') moduleDirectory = toAbsolute(value!, parentOf(path));
    else if (method === 'forge') forge = value;
    else if (method !== 'exclusion') complete = false;
  }

  const problems = errors.map((error) => ({ path, ...error }));
  const isBeside = (name: string): boolean => files.inputs.kind(joinPath(parentOf(path), name)) !== undefined;
  const isForR10k = calls.some(isOnlyForR10k) || isBeside('r10k.yaml');
  const includesMetadata = calls.some(({ name }) => name === 'metadata' || name === 'modulefile');
  const tool = otherToolOf(files, file) ?? (includesMetadata && !isForR10k ? 'librarian-puppet' : undefined);
  const hasConstraints = modules.some(({ version }) => /[<>~]/.test(version?.value ?? ''));
  // librarian-puppet needs a `forge` line, and few deploy environments with it.
  const mayRead = (other: OtherTool): boolean =>
    other === 'g10k' || (forge !== undefined && !isForR10k && (hasConstraints || !isBeside('environment.conf')));
  const faults = (problems.length > 0 ? [] : objections).flatMap(({ takenBy, isMild, ...fault }): PuppetfileFault[] => {
    if (takenBy && takenBy === tool) return [];
    if (!takenBy || !mayRead(takenBy)) return [{ path, ...fault, isRefused: !isMild }];
    return [
      { path, ...fault, help: `only ${takenBy} takes this, and nothing here shows that it is used`, isRefused: false },
    ];
  });
  return {
    path,
    forge,
    moduleDirectory,
    modules,
    resolvesDependencies: tool === 'librarian-puppet' || hasConstraints || /^#.*managed by Bolt/m.test(text),
    includesMetadata,
    complete: complete && problems.length === 0,
    problems,
    faults,
  };
}
