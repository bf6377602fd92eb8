// Elements are built from nodes and strings, never from HTML, so that text stays text.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A maker of one component's buttons, which have its class besides that of all buttons. */
export function buttonsOf(component: string) {
  return (label: string, press: () => void, kind = ""): HTMLButtonElement => {
    const element = html("button", { type: "button", class: `rw-button ${component} ${kind}` }, label);
    element.addEventListener("click", press);
    return element;
  };
}

export function all(root: ParentNode, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}
