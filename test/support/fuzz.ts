/** Options for `fc.assert`. `FUZZ_SEED` and `FUZZ_SCALE` give a longer run on other cases. */
export function seeded(runs) {
  return { seed: Number(process.env.FUZZ_SEED ?? 20270102), numRuns: runs * Number(process.env.FUZZ_SCALE ?? 1) }
}
