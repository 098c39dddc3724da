import { homedir } from 'node:os';
import { type Host, isInside, joinPath, relativePath, toAbsolute } from '@pplint/project';
import { UserError } from '../finding.ts';
import { findPuppetLintFlag, puppetLintFlags, splitFlag } from './flags.ts';
import { strictIndentVersionIn } from './gems.ts';
import { type Change, nothingSet, type PuppetLintSettings, unknownChecks, withChange } from './model.ts';
import { readRubySettings } from './ruby.ts';

export { findPuppetLintFlag, type PuppetLintFlag, puppetLintFlags, splitFlag } from './flags.ts';
export { nothingSet, type PuppetLintOutput, type PuppetLintSettings, withChange } from './model.ts';

interface Source {
  readonly host: Host;
  readonly directory: string;
  readonly ruleNames: readonly string[];
  /** Whoever wrote the repository wrote it, and not the user. */
  readonly isRepository: boolean;
}

/** A message may quote the file, so a repository can name only its own. */
function fileNamed({ host, directory, isRepository }: Source, name: string): string {
  const path = toAbsolute(name, directory);
  if (!host.kind(path)) throw new UserError('no such file or directory');
  if (isRepository && !isInside(host.realPath(directory), host.realPath(path)))
    throw new UserError('that file lies outside the repository');
  return path;
}

/** What `--load FILE` can do without Ruby: many such files only set the indent. */
function load({ host, ruleNames }: Source, path: string): Change {
  const text = host.read(path);
  if (typeof text !== 'string') throw new UserError(text.message);
  const { complete, ...change } = readRubySettings(text, ruleNames);
  return complete ? change : { ...change, notices: ['pplint runs no Ruby, so the checks in that file do not run'] };
}

/** Throws a UserError that says why the line has no effect. `readers` are the files that led here. */
function readLine(source: Source, line: string, readers: readonly string[]): Change {
  // puppet-lint wants `--flag=value`; a space is what people write all the same.
  const [spelling, value] = splitFlag(line.replace(/^(-[^\s=]+)\s+(?!#)/, '$1=').replace(/^(-[^\s=]+)\s+#.*/, '$1'));
  const flag = findPuppetLintFlag(spelling, puppetLintFlags(source.ruleNames));
  if (!flag) throw new UserError(/^--no[-_]|[-_]check$/.test(spelling) ? 'pplint has no such check' : 'unknown flag');
  if (flag.takesValue && value === undefined) throw new UserError('it needs a value');
  if (flag.name === 'load') return load(source, fileNamed(source, value!));
  if (flag.name === 'load-from-puppet') throw new UserError('pplint runs no Ruby');
  if (flag.name === 'config') return readRcFile(source, fileNamed(source, value!), readers);
  if (source.isRepository && flag.name === 'fix')
    throw new UserError("a repository's settings cannot make a check change files; give --fix on the command line");
  if (source.isRepository && flag.name === 'codeclimate-report-file')
    return { output: { codeclimateReportFile: { name: value!, repository: source.directory } } };
  const change = flag.change?.(value ?? '') ?? {};
  return { ...change, notices: unknownChecks(change.settings?.onlyChecks ?? [], source.ruleNames) };
}

function readRcFile(source: Source, path: string, readers: readonly string[] = []): PuppetLintSettings {
  const text = source.host.read(path);
  const name = path.startsWith(joinPath(source.directory, '')) ? relativePath(source.directory, path) : path;
  let result = nothingSet();
  if (readers.includes(path)) return result;
  if (typeof text !== 'string') {
    return text.failure === 'missing'
      ? result
      : withChange(result, { notices: [`${name} is ignored: ${text.message}`] });
  }
  for (const [index, line] of text
    .split(/\r\n?|\n/)
    .map((raw) => raw.trim())
    .entries()) {
    if (!line.startsWith('-')) continue;
    const place = `${name}:${index + 1}: ${line}`;
    try {
      const change = readLine(source, line, [...readers, path]);
      result = withChange(result, { ...change, notices: change.notices?.map((notice) => `${place}: ${notice}`) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      result = withChange(result, { notices: [`${place} is ignored: ${error.message}`] });
    }
  }
  return result;
}

/**
 * What puppet-lint would be told when run in `directory`: by the system's, the user's and the directory's rc file,
 * then by the Rakefile and the Gemfile, then by the rc file `configFile`. A line that cannot be honoured becomes a notice.
 */
export function readPuppetLintSettings(
  host: Host,
  directory: string,
  ruleNames: readonly string[],
  { configFile }: { readonly configFile?: string | undefined } = {},
): PuppetLintSettings {
  const read = (path: string, isRepository: boolean): PuppetLintSettings =>
    readRcFile({ host, directory, ruleNames, isRepository }, path);
  const usersFiles = ['/etc/puppet-lint.rc', `${homedir()}/.puppet-lint.rc`].map((file) => toAbsolute(file));
  const rcFiles = new Set([...usersFiles, joinPath(directory, '.puppet-lint.rc')]);
  const changes: Change[] = [...rcFiles].map((path) => read(path, !usersFiles.includes(path)));
  const rakefile = host.read(joinPath(directory, 'Rakefile'));
  if (typeof rakefile === 'string') {
    const { notices, ...change } = readRubySettings(rakefile, ruleNames);
    changes.push({ ...change, notices: notices.map((notice) => `Rakefile: ${notice}`) });
  }
  const strictIndentVersion = strictIndentVersionIn(host, directory);
  if (strictIndentVersion) changes.push({ settings: { strictIndentVersion } });
  if (configFile) changes.push(read(configFile, isInside(directory, configFile)));
  return changes.reduce<PuppetLintSettings>(withChange, nothingSet());
}
