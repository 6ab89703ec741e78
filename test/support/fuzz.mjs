// Property tests are seeded and short. FUZZ_RUNS makes a long run, and FUZZ_SEED a different one.
export const FUZZ = { numRuns: Number(process.env.FUZZ_RUNS ?? 500), seed: Number(process.env.FUZZ_SEED ?? 1) };
