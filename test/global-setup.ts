import { execFileSync } from 'node:child_process';
import type { TestProject } from 'vitest/node';

/** Builds dist/ once for the tests under test/, which run the bundle. Unit tests alone need no build. */
export default function setup({ config: { root }, vitest }: TestProject) {
  if (!vitest.state.getPaths().some((path) => path.startsWith(`${root}/test/`))) return;
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: root, stdio: 'inherit' });
}
