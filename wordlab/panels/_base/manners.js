// How every panel treats keys and clicks. status.js follows this file, and starts it.
const PANEL = ".wordlab-panel";
const BUTTON = ".jupyter-button, .wordlab-button, [data-once]";

// The outermost panel: a word list picker is a panel within a panel.
function panelOf(element) {
  const panel = element?.closest?.(PANEL);
  return panel && (panelOf(panel.parentElement) ?? panel);
}

// Where typing belongs: the element marked data-takes-keys, or the one that Tab reaches inside it.
function typingPlace(panel) {
  const place = [...panel.querySelectorAll("[data-takes-keys]")].find((one) => one.offsetParent);
  return place?.matches("input, [tabindex='0']") ? place : place?.querySelector("input, [tabindex='0']");
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// While a field is being typed in, what the kernel sends for it is held back. It shows only if the typing comes to nothing.
const typing = new WeakMap();
function guard(field) {
  if (typing.has(field) || !field.closest(".widget-text, .widget-textarea")) return;
  const { get } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value");
  const state = { before: field.value };
  typing.set(field, state);
  Object.defineProperty(field, "value", { get, set: (sent) => (state.sent = sent), configurable: true });
}

function release(field, isEntered) {
  const state = typing.get(field);
  if (!typing.delete(field)) return;
  delete field.value;
  if (!isEntered && state.sent !== undefined && field.value === state.before) field.value = state.sent;
}

// Ctrl+Z is the browser's only for text that is being typed. Else it would edit the last field, wherever that is.
function step(event) {
  const { target } = event;
  const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!name || event.altKey || target.closest(".wordlab-game")) return;
  if (typing.has(target) && (name === "redo" || target.value !== typing.get(target).before)) return;
  release(target);
  swallow(event);
  const panel = target.closest(`${PANEL}:not(${PANEL} .wordlab-picker)`);
  [...panel.querySelectorAll(`.wordlab-step[value=${name}]`)].find((one) => one.closest(PANEL) === panel)?.click();
}

const HANDLERS = {
  beforeinput: ({ target }) => guard(target),
  change: ({ target }) => release(target, true),

  mousedown(event, panel) {
    panel.tabIndex = -1; // so that a click between controls leaves the focus in the panel
  },

  click(event, panel) {
    const button = event.target.closest(BUTTON);
    if (button && event.detail > 1 && !button.matches(".wordlab-repeats")) return swallow(event);
    const missed = document.activeElement.matches(PANEL) && getSelection().isCollapsed;
    if (missed || button?.matches(".wordlab-then-type")) typingPlace(panel)?.focus({ preventScroll: true });
  },

  keydown(event, panel) {
    const { target, key } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand) step(event);
    if (event.defaultPrevented || target.matches(":read-write")) return;
    // JupyterLab would take "x" as "cut this cell". It keeps only Save.
    target.toggleAttribute("data-lm-suppress-shortcuts", !(isCommand && key === "s"));
    if (event.repeat && key === "Enter" && !target.matches(".wordlab-repeats")) return swallow(event);
    const place = target.matches(`${PANEL}, ${BUTTON}`) && !target.closest("[data-takes-keys]") && typingPlace(panel);
    if (place && !isCommand && /^\S$/u.test(key)) {
      place.focus({ preventScroll: true });
      event.stopImmediatePropagation();
      if (!place.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    }
  },

  // ipywidgets reports Enter before the new text. An Entry should hear of it only if the text is the same.
  keypress(event) {
    const { target } = event;
    if (event.key !== "Enter" || !event.isTrusted || !target.closest(".wordlab-entry")) return;
    event.stopImmediatePropagation();
    const again = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keypress", event)));
    target.addEventListener("change", () => clearTimeout(again), { once: true });
  },

  // A control that is hidden or disabled while it has the focus would hand the keys to the notebook.
  focusout(event, panel) {
    release(event.target);
    if (event.relatedTarget) return;
    setTimeout(() => {
      if (document.activeElement !== document.body || (event.target.offsetParent && !event.target.disabled)) return;
      panel.tabIndex = -1;
      (typingPlace(panel) ?? panel).focus({ preventScroll: true });
    });
  },
};

function keepManners() {
  window.wordlabManners?.abort(); // one set of listeners serves all panels
  const { signal } = (window.wordlabManners = new AbortController());
  for (const [type, handle] of Object.entries(HANDLERS)) {
    window.addEventListener(type, (event) => panelOf(event.target) && handle(event, panelOf(event.target)), { capture: true, signal });
  }
}

async function prepare(widget) {
  // While the kernel is busy, ipywidgets holds back a control's later changes, and a press would overtake them.
  Object.defineProperty(widget, "_pending_msgs", { get: () => 0, set() {}, configurable: true });
  // anywidget gives a widget two seconds to load. After that it still draws it, but drops all that the kernel sends it.
  const { _handle_comm_msg: handle } = Object.getPrototypeOf(Object.getPrototypeOf(widget));
  if (widget.get("_anywidget_id")) {
    await widget._handle_comm_msg({ content: { data: {} } }).catch(() => {
      widget.comm.on_msg(handle.bind(widget));
      widget.comm.send({ method: "request_state" }, {});
    });
  }
  widget.once("change:children", () => prepare(widget));
  await Promise.all((widget.get("children") ?? []).map(prepare));
}
