import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // On two busy cores a window can take minutes to start. Every wait ends as soon as it is met.
    hookTimeout: 600_000,
    testTimeout: 400_000,
    expect: { poll: { timeout: 120_000, interval: 200 } },
    fileParallelism: false,
  },
});
