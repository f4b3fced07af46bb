// The controller's controls as the browser's own inputs.
import { button, element, opensElsewhere, placeChild, setText, update } from "../player/dom.js";
import { hrefOf } from "./address.js";

/** @import { Action } from "../player/scene.d.ts" */
/** @import { ControlData } from "./site.d.ts" */

/** @typedef {(action: Action) => number} Report gives the number of the message that carries the action */
/** @typedef {{ root: HTMLElement, show(control: ControlData, handled: number): void }} Widget */

const UNLABELLED = ["preset", "lang", "view"]; // their place says what they are

/** The widgets in one element. Each stays for as long as its control does, and so keeps the focus. */
export class WidgetList {
  /** @param {HTMLElement} parent @param {Report} report */
  constructor(parent, report) {
    this.parent = parent;
    this.report = report;
    /** @type {Map<string, Widget>} */
    this.widgets = new Map();
  }

  /** @param {ControlData[]} controls @param {number} handled how many of the page's messages Python has handled */
  show(controls, handled) {
    const keys = controls.map(({ kind, name }, place) => `${kind} ${name || place}`);
    for (const [key, widget] of this.widgets) {
      if (keys.includes(key)) continue;
      widget.root.remove();
      this.widgets.delete(key);
    }
    for (const [place, control] of controls.entries()) {
      const widget = this.widgets.get(keys[place]) ?? widgetFor(control, this.report);
      this.widgets.set(keys[place], widget);
      placeChild(this.parent, widget.root, place);
      update(widget.root, { title: control.help });
      widget.show(control, handled);
    }
  }
}

/** @param {ControlData} control @param {Report} report @returns {Widget} */
function widgetFor(control, report) {
  const widget = (WIDGETS[control.kind] ?? groupWidget)(control, report);
  Object.assign(widget.root.dataset, { kind: control.kind, name: control.name });
  return widget;
}

/** @typedef {(control: ControlData, report: Report) => Widget} Maker */
/** @typedef {(set: (value: unknown, live?: boolean) => void, control: ControlData) => Widget} InputMaker */

/** An input keeps what the visitor has entered until Python has handled it.
 * @param {InputMaker} make @returns {Maker} */
function inputWidget(make) {
  return (first, report) => {
    let sent = 0;
    const { root, show } = make((value, live = false) => {
      sent = report({ type: "set", name: first.name, value, live });
    }, first);
    return { root, show: (control, handled) => handled >= sent && show(control, handled) };
  };
}

/** @param {string} type */
const inputOf = (type) => Object.assign(element("input", ""), { type });

const sliderWidget = inputWidget((set) => {
  const [label, value, input] = [element("span", ""), element("span", "value"), inputOf("range")];
  value.ariaHidden = "true";
  /** @type {ControlData["options"]} */
  let stops = [];
  const root = element("label", "slider", label, value, input);
  function showStop() {
    const [stop, text] = stops[input.valueAsNumber];
    setText(value, text);
    input.ariaValueText = text;
    root.style.setProperty("--lrviz-share", String(input.valueAsNumber / (stops.length - 1)));
    return stop;
  }
  input.oninput = () => set(showStop(), true);
  input.onchange = () => set(showStop());
  return {
    root,
    show(control) {
      stops = control.options;
      // Room for the longest value, so that the slider keeps its width during a drag.
      value.style.minWidth = `${Math.max(...stops.map(([, text]) => text.length)) - 0.5}ch`;
      setText(label, control.label);
      update(input, { ariaLabel: control.label, max: String(stops.length - 1), disabled: control.disabled });
      input.valueAsNumber = stops.findIndex(([stop]) => stop === control.value);
      showStop();
    },
  };
});

const numberWidget = inputWidget((set) => {
  const [label, input] = [element("span", ""), Object.assign(inputOf("number"), { step: "any" })];
  input.onchange = () => set(input.value);
  return {
    root: element("label", "field", label, input),
    show(control) {
      setText(label, control.label);
      update(input, { value: String(control.value), disabled: control.disabled });
    },
  };
});

const switchWidget = inputWidget((set) => {
  const [label, input] = [element("span", ""), inputOf("checkbox")];
  input.onchange = () => set(input.checked);
  return {
    root: element("label", "choice", input, label),
    show(control) {
      setText(label, control.label);
      update(input, { checked: control.value, disabled: control.disabled });
    },
  };
});

const selectWidget = inputWidget((set) => {
  const [label, select] = [element("span", ""), element("select", "")];
  let listed = "";
  return {
    root: element("label", "field", label, select),
    show({ label: name, options, value, disabled }) {
      setText(label, name);
      if (listed !== String(options)) select.replaceChildren(...options.map(([, text]) => new Option(text)));
      listed = String(options);
      update(select, { ariaLabel: name, selectedIndex: options.findIndex(([option]) => option === value), disabled });
      select.onchange = () => set(options[select.selectedIndex][0]);
    },
  };
});

/** Radio buttons or, where several can be chosen, checkboxes. The styles make pills of them. */
const choicesWidget = inputWidget((set, { name, value }) => {
  const [legend, list, several] = [element("legend", ""), element("div", "choices"), Array.isArray(value)];
  legend.hidden = UNLABELLED.includes(name);
  const root = element("fieldset", "", legend, list);
  /** @type {HTMLInputElement[]} */
  let inputs = [];
  return {
    root,
    show({ label, options, value, disabled }) {
      setText(legend, label);
      update(root, { ariaLabel: label, disabled });
      if (inputs.length !== options.length) {
        inputs = options.map(() => Object.assign(inputOf(several ? "checkbox" : "radio"), { name }));
        list.replaceChildren(...inputs.map((input) => element("label", "choice", input, "")));
      }
      for (const [i, [option, text]] of options.entries()) {
        inputs[i].checked = several ? value.includes(option) : value === option;
        update(/** @type {Text} */ (inputs[i].nextSibling), { data: text });
      }
      root.onchange = () => {
        const chosen = options.filter((_, i) => inputs[i].checked).map(([option]) => option);
        set(several ? chosen : chosen[0]);
      };
    },
  };
});

/** @param {(control: ControlData) => Action} actionOf @returns {Maker} */
function buttonWidget(actionOf) {
  return (first, report) => {
    let current = first;
    const root = button("button", () => report(actionOf(current)));
    return {
      root,
      show(control) {
        current = control;
        setText(root, control.label);
        root.disabled = control.disabled;
      },
    };
  };
}

/** @type {Maker} */
function linkWidget(_, report) {
  const root = element("a", "page-link");
  root.onclick = (event) => {
    if (opensElsewhere(event) || !root.href) return;
    event.preventDefault();
    report({ type: "link", href: root.href });
  };
  return {
    root,
    show({ name, label, value, disabled }) {
      setText(root, label);
      root.ariaCurrent = disabled ? "page" : null;
      if (disabled) root.removeAttribute("href");
      else root.href = hrefOf({ page: name, query: value });
    },
  };
}

/** @type {Maker} */
function textWidget() {
  const root = element("p", "");
  return { root, show: ({ label }) => setText(root, label) };
}

/** @type {Maker} */
function groupWidget(_, report) {
  const list = new WidgetList(element("div", ""), report);
  return { root: list.parent, show: ({ children }, handled) => list.show(children, handled) };
}

/** @type {Maker} */
function menuWidget(_, report) {
  const list = new WidgetList(Object.assign(element("div", "popover"), { popover: "auto" }), report);
  const opener = Object.assign(element("button", "button"), { popoverTargetElement: list.parent });
  list.parent.addEventListener("beforetoggle", () => {
    list.parent.style.setProperty("--lrviz-below", `${Math.max(0, opener.getBoundingClientRect().bottom)}px`);
  });
  return {
    root: element("div", "", opener, list.parent),
    show({ label, children }, handled) {
      setText(opener, label);
      list.show(children, handled);
    },
  };
}

/** Any other kind is a group. Those for a file's upload are not needed. @type {Record<string, Maker>} */
const WIDGETS = {
  slider: sliderWidget,
  number: numberWidget,
  switch: switchWidget,
  select: selectWidget,
  radio: choicesWidget,
  pills: choicesWidget,
  segments: choicesWidget,
  button: buttonWidget(({ name }) => ({ type: "set", name, value: null })),
  download: buttonWidget(({ name, value }) => ({ type: "download", name, file: value })),
  film: buttonWidget(({ value }) => ({ type: "film", request: value })),
  link: linkWidget,
  text: textWidget,
  caption: textWidget,
  error: textWidget,
  menu: menuWidget,
};
