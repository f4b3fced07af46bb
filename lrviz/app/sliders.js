// A Streamlit slider reports only when it is let go, so watch the one that is being held.
// This only listens. If the markup ever changes, it finds nothing and they are ordinary sliders.

/** @param {(key: string, index: number) => void} onMove @param {AbortSignal} signal */
export function watchSliders(onMove, signal) {
  /** @type {MutationObserver | null} */
  let observer = null;
  signal.addEventListener("abort", () => observer?.disconnect());

  /** @param {Event} event */
  function watch({ target }) {
    const widget = target instanceof Element ? target.closest("[class*=st-key-slider-]") : null;
    const key = widget?.className.match(/st-key-(slider-[\w-]+)/)?.[1];
    const input = widget?.querySelector("input[type=range]");
    if (!key || !(input instanceof HTMLInputElement)) return;
    observer?.disconnect();
    observer = new MutationObserver(() => onMove(key, input.valueAsNumber));
    observer.observe(input, { attributeFilter: ["aria-valuetext"] });
  }

  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, watch, { signal, capture: true, passive: true });
}
