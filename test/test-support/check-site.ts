// Checks a small site in memory, with the built-in rules.
import { Linter } from '@pplint/linter';
import { MemoryHost, relativePath } from '@pplint/project';
import { ruleSet } from '@pplint/rules';

const STYLE = new Set(Object.keys({ ...ruleSet.presets['puppet-lint'], ...ruleSet.presets['voxpupuli'] }));
const isFault = ({ rule }) => rule === 'syntax' || !STYLE.has(rule);

/** `errors` and `warnings` leave style out, and read `path:line rule`. `unseen` reads `kind subject`. */
export async function checkSite(files: Record<string, string>, { paths = ['.'], ...options } = {}) {
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/repo/${name}`, text])));
  const linter = new Linter({ host, cwd: '/repo', ruleSet, ...options });
  const result = await linter.check(paths.map((path) => (path === '.' ? '/repo' : `/repo/${path}`)));
  const faults = result.findings.filter((finding) => !finding.ignored && isFault(finding));
  const listOf = (wanted) =>
    faults
      .filter(({ severity }) => severity === wanted)
      .map(({ path, line, rule }) => `${relativePath('/repo', path)}:${line} ${rule}`);
  return {
    ...result,
    faults,
    errors: listOf('error'),
    warnings: listOf('warning'),
    unseen: result.blindSpots.map(({ kind, subject }) => `${kind} ${subject}`),
  };
}
