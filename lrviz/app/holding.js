// Streamlit's answer to a key or a click takes longer than the picture, so the picture goes first.

const LONGEST_HOLD_MS = 80;
const LONGEST_PAUSE_MS = 50;

/** Gives a widget the input that is being kept from it. @type {(() => void) | null} */
let handOver = null;

/** @param {Promise<void>} answered @param {() => void} repeat does what the event would have @param {Event} [event] */
export function hold(answered, repeat, event) {
  event?.preventDefault();
  event?.stopPropagation();
  stopHolding();
  const own = () => {
    if (handOver !== own) return;
    handOver = null;
    repeat();
  };
  handOver = own;
  answered.then(() => requestAnimationFrame(() => setTimeout(own))); // once that frame is painted
  setTimeout(own, LONGEST_HOLD_MS);
}

/** For when more input comes, which must not overtake. @returns {boolean} whether any was being held */
export function stopHolding() {
  const held = handOver !== null;
  handOver?.();
  return held;
}

/** Keeps the pointer's moves from a held slider while its picture is on the way, all but the last.
 * @param {AbortSignal} signal */
export function pacedMoves(signal) {
  let timer = 0;
  /** @type {PointerEvent | null} */
  let missed = null;
  /** @param {PointerEvent} event */
  function keep(event) {
    if (!timer) return;
    missed = event;
    event.stopPropagation();
  }
  function resume() {
    clearTimeout(timer);
    timer = 0;
    if (missed) dispatchEvent(new PointerEvent("pointermove", missed));
    missed = null;
  }
  addEventListener("pointermove", keep, { signal, capture: true });
  return {
    resume,
    /** @param {Promise<void>} answered */
    pauseUntil(answered) {
      timer ||= setTimeout(resume, LONGEST_PAUSE_MS);
      answered.then(resume);
    },
  };
}
