import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { CASES, SITE } from './refusals.cases.ts';

const scratch = scratchFolders();
const RULES = /^(?:syntax|invalid_hiera_\w+|invalid_enc_output)$/;

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases.map(([files, expected]) => [JSON.stringify(Object.values(files)), files, expected]))(
    '%s',
    async (_title, files, expected) => {
      const { faults, failures } = await checkSite({ ...SITE, ...files });
      const shown = faults.filter(({ rule, severity }) => RULES.test(rule) || severity === 'error');
      expect(failures).toEqual([]);
      expect(shown.map(({ severity, message }) => `${severity}: ${message}`)).toEqual(
        expected ? [expect.stringContaining(expected)] : [],
      );
    },
  );
});

test('a fault in ENC output outside the repository is shown', async () => {
  const folder = scratch({
    ...Object.fromEntries(Object.entries(SITE).map(([path, text]) => [`repo/${path}`, text])),
    'enc/a.yaml': 'classes: ["::web"]\n',
    'enc/b.yaml': 'classes: [web::none]\n',
  });
  expect(await folder.pplint('repo --enc enc --format concise')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/a.yaml:1:11: error\[invalid_enc_output[^]*b.yaml:1:11: error\[unknown_class/),
  });
});
