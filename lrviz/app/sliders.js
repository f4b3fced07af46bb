// A Streamlit slider reports only when it is let go, so watch the ones whose key says "live".
// If their markup ever changes, this finds nothing and they are ordinary sliders.
import { hold, pacedMoves, stopHolding } from "./holding.js";

/** @import { Action } from "../player/scene.d.ts" */

/** @type {Record<string, number>} */
const NUDGES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @param {(action: Action) => Promise<void>} send settles when the picture has come @param {AbortSignal} signal */
export function followSliders(send, signal) {
  const observer = new MutationObserver(() => moved());
  let moved = () => {};
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {Event} event */
  function follow(event) {
    if (!event.isTrusted) return;
    const hurried = stopHolding();
    const slider = /** @type {Element} */ (event.target).closest?.("[class*=st-key-live-]");
    const input = slider?.querySelector("input[type=range]");
    if (!slider || !input) return;
    const name = slider.className.match(/st-key-live-(\w+)/)?.[1];
    const first = input.ariaValueText;
    observer.disconnect();
    if (event instanceof KeyboardEvent) {
      if (!(event.key in NUDGES)) return;
      if (hurried) {
        // Two keys may cancel out, and then Streamlit reports neither.
        requestAnimationFrame(() => send({ type: "slide", name, value: input.ariaValueText, by: 0, live: true }));
        return;
      }
      // Python knows the next stop, so the picture need not wait for the slider to get there.
      const answered = send({ type: "slide", name, value: first, by: NUDGES[event.key], live: true });
      if (!event.repeat) hold(answered, () => input.dispatchEvent(new KeyboardEvent("keydown", event)), event);
      return;
    }
    const held = new AbortController();
    const pace = pacedMoves(held.signal);
    let shown = first;
    moved = () => {
      if (input.ariaValueText === shown) return;
      shown = input.ariaValueText;
      pace.pauseUntil(send({ type: "slide", name, value: shown, live: true }));
    };
    observer.observe(input, { attributeFilter: ["aria-valuetext"] });
    const release = () => {
      pace.resume();
      held.abort();
      // Streamlit reports the last value itself, unless the slider is back where it began.
      requestAnimationFrame(() => input.ariaValueText === first && send({ type: "slide", name, value: first }));
    };
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, release, { signal: held.signal, capture: true });
  }

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, follow, { signal, capture: true });
}
