// Puts together a handoff that an agent read a piece at a time.

/** Takes each handoff's pieces by position. One with a gap is left out. */
export function joinWhole(pieces: Map<string, string[]>): Map<string, string> {
  const whole = [...pieces].filter(([, list]) => Object.keys(list).length === list.length);
  return new Map(whole.map(([id, list]) => [id, list.join('')]));
}
