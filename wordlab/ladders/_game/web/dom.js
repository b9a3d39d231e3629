// Build elements. Text is only ever added as text.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", class: "ladder-button", ...attributes }, label);
  made.addEventListener("click", (event) => made.getAttribute("aria-disabled") === "true" || action(event));
  return made;
}

// Unlike `disabled`, this leaves the focus where it is.
export const enable = (control, enabled) => control.setAttribute("aria-disabled", !enabled);
