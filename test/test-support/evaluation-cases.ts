import { readFileSync } from 'node:fs';

/**
 * Puppet 8 with stdlib 9 refuses each case that has a `finding`, and takes the others, on a Debian node. Where the code tests
 * for Windows, the node runs Windows. `since` is the first release that does so. test/puppet holds them to that.
 */
export const EVALUATION_CASES = readFileSync(new URL('../cases/evaluation.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const siteWith = (code, files) => ({
  'modules/other/manifests/init.pp': 'class other {}\n',
  'manifests/site.pp': `${code}\n`,
  ...files,
});
