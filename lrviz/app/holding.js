// Streamlit's answer to a key or a click takes longer than the picture, so the picture goes first.

const LONGEST_HOLD_MS = 80;

/** Gives a widget the input that is being kept from it. @type {(() => void) | null} */
let handOver = null;

/** @param {Promise<void>} painted @param {() => void} repeat does what the event would have @param {Event} [event] */
export function hold(painted, repeat, event) {
  event?.preventDefault();
  event?.stopPropagation();
  stopHolding();
  const own = () => {
    if (handOver !== own) return;
    handOver = null;
    repeat();
  };
  handOver = own;
  painted.then(own);
  setTimeout(own, LONGEST_HOLD_MS);
}

/** For when more input comes, which must not overtake. @returns {boolean} whether any was being held */
export function stopHolding() {
  const held = handOver !== null;
  handOver?.();
  return held;
}
