import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{editors,grammar,packages,rules,test}/**/*.test.ts'],
    exclude: ['**/node_modules/**', 'test/install/**', 'test/puppet/**', 'editors/test/**'],
    globalSetup: 'test/global-setup.ts',
    setupFiles: 'test/test-support/setup.ts',
    // Tests share no mutable state, and loading the parser anew for each file would double the run.
    isolate: false,
    testTimeout: 60_000,
  },
});
