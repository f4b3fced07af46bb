// Streamlit takes a while to report a click on an option, so ask for its picture straight away.
// Python knows what each label stands for. If the markup ever changes, the picture only comes later.
/** @import { Send } from "../player/scene.d.ts" */

const WIDGET = "[class*=st-key-quick-]";

/** @param {Send} send @param {AbortSignal} signal */
export function followClicks(send, signal) {
  /** @param {Element | null | undefined} widget @param {Element | null} option */
  function preview(widget, option) {
    const name = widget?.className.match(/st-key-quick-(\w+)/)?.[1];
    if (name && option) send({ type: "click", name, label: option.textContent, live: true });
  }

  /** @param {MouseEvent} event */
  function inPlace({ target }) {
    // A click on a label is followed by another on its input.
    if (!(target instanceof Element) || target.matches("input")) return;
    preview(
      target.closest(WIDGET),
      target.closest(":is(label, button)[data-react-aria-pressable]:not([aria-haspopup])"),
    );
  }

  /** An open list is elsewhere on the page, and is gone before the click. @param {PointerEvent} event */
  function inList({ target, button }) {
    const option = button === 0 && target instanceof Element ? target.closest("[role=option]") : null;
    if (option) preview(document.querySelector("[role=combobox][aria-expanded=true]")?.closest(WIDGET), option);
  }

  addEventListener("click", inPlace, { signal, capture: true });
  addEventListener("pointerup", inList, { signal, capture: true });
}
