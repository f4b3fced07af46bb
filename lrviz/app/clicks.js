// A click on an option of a widget whose key says "quick" is pictured before Streamlit hears of it.
// Python knows what each label stands for. If the markup ever changes, these are ordinary widgets.
import { hold } from "./holding.js";

/** @import { Action } from "../player/scene.d.ts" */

/** @param {Event} event */
function optionAt({ target, isTrusted }) {
  if (!isTrusted || !(target instanceof Element) || target.matches("input")) return null;
  const option = target.closest("[role=option], label[data-react-aria-pressable], button:not([aria-haspopup])");
  // An open list is elsewhere on the page than its widget.
  const within = option?.role === "option" ? document.querySelector("[role=combobox][aria-expanded=true]") : option;
  const name = within?.closest("[class*=st-key-quick-]")?.className.match(/st-key-quick-(\w+)/)?.[1];
  return name && option instanceof HTMLElement ? { name, option } : null;
}

/** @param {(action: Action) => Promise<void>} send settles when the picture has come @param {AbortSignal} signal */
export function followClicks(send, signal) {
  /** @param {MouseEvent} event */
  function click(event) {
    const found = optionAt(event);
    if (!found) return;
    const { name, option } = found;
    const input = option.querySelector("input");
    input?.focus({ preventScroll: true });
    const answered = send({ type: "click", name, label: option.textContent, live: true });
    hold(answered, () => (input ?? option).click(), event);
  }

  addEventListener("click", click, { signal, capture: true });
  // The widget would take these for the click.
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, (event) => optionAt(event) && event.stopPropagation(), { signal, capture: true });
  }
}
