/** The protocol library takes up to this many turns of the event loop to hand on a waiting message. */
const QUIET_TURNS = 3;

/**
 * Returns a trigger that runs `action` once the messages that have already arrived are handled.
 * A burst of triggers runs it once, and no clock is involved.
 */
export function whenQuiet(action: () => void): () => void {
  let turnsLeft = 0;
  const turn = (): void => {
    if (--turnsLeft > 0) setImmediate(turn);
    else action();
  };
  return () => {
    if (turnsLeft === 0) setImmediate(turn);
    turnsLeft = QUIET_TURNS;
  };
}
