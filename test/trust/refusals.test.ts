import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';
import { CASES, SITE } from './refusals.cases.ts';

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
