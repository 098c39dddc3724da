import { satisfies } from 'semver';
import { expect, test } from 'vitest';
import { engines } from '../../package.json';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();

test.concurrent.each(['18.20.0', '20.18.9', '20.19.0', '21.7.3', '22.2.0', '22.3.0', '24.0.0'])(
  'under Node %s, pplint runs if `engines` says so, and else says what it needs',
  async (version) => {
    const folder = scratch({ 'as.cjs': `Object.defineProperty(process.versions, 'node', { value: '${version}' });` });
    const { code, stderr } = await folder.pplint('--version', { env: { NODE_OPTIONS: '--require ./as.cjs' } });
    const refusal = [2, expect.stringContaining(`this is Node.js ${version}, and pplint needs`)];
    expect([code, stderr]).toEqual(satisfies(version, engines.node) ? [0, ''] : refusal);
  },
);
