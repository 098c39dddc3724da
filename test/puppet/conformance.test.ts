import { expect, test } from 'vitest';
import { ORACLES, run } from './ask.ts';

const CLASSES = 60;

test(`the catalogs of ${CLASSES} real classes meet the bars, and nothing in them is wrong`, async () => {
  const result = await run(process.execPath, 'test/conformance/run.mjs', `${ORACLES}/corpus/modules`, `${CLASSES}`);
  expect(result.stdout).toContain(`${CLASSES} classes`);
  expect(result.status, result.stdout + result.stderr).toBe(0);
});
