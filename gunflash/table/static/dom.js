// Building the page. A string always becomes text, never markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const el = (name, attributes = {}, ...children) => build(document.createElement(name), attributes, children);

export const shape = (name, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

export const fill = (node, ...children) => node.replaceChildren(...present(children));

export const list = (lines) =>
  lines.length > 0 &&
  el(
    "ul",
    {},
    lines.map((line) => el("li", {}, line)),
  );

/** A click handler that shows what goes wrong, and takes a double click for one. */
export const once = (action) => (event) => event.detail > 1 || report(action);

export const button = (label, action, attributes = {}) =>
  el("button", { type: "button", click: once(action), ...attributes }, label);

export function say(text, kind = "notice") {
  Object.assign($("message"), { textContent: text, className: kind, hidden: !text });
  if (text) $("message").scrollIntoView({ block: "nearest" });
}

export const explained = (error) =>
  error.rule && !error.rule.startsWith("gunflash.") ? `${error.message} (${error.rule})` : error.message;

export async function report(action) {
  try {
    await action();
  } catch (error) {
    say(explained(error), "error");
  }
}

/** Show a form over the page. Resolves to its fields by name, or to null if it is dismissed. */
export function ask(title, content, submit) {
  const dialog = $("dialog");
  return new Promise((resolve) => {
    const finish = (answer) => {
      dialog.close();
      resolve(answer);
    };
    const form = el(
      "form",
      {
        submit(event) {
          event.preventDefault();
          finish(Object.fromEntries(new FormData(form)));
        },
      },
      el("h2", {}, title),
      content,
      el(
        "div",
        { class: "row" },
        submit && el("button", { class: "primary" }, submit),
        button(submit ? "Cancel" : "Close", () => finish(null)),
      ),
    );
    dialog.oncancel = () => resolve(null);
    fill(dialog, form);
    dialog.showModal();
  });
}

export const field = (label, attributes) =>
  el("label", { class: "field" }, label, el("input", { required: "", autocomplete: "off", ...attributes }));
