import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 90_000,
    hookTimeout: 60_000,
    // Each worker mostly waits for a dsh of its own.
    maxWorkers: 3,
  },
})
