// Property tests are seeded and short. FUZZ_RUNS makes a long run, and FUZZ_SEED a different one.
export const FUZZ = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 500),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};

/** Gives a function that draws whole numbers below its argument. */
export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
