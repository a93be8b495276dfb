// Pasted HTML as new nodes that can run nothing and load nothing. Only what is listed here is copied.

const names = (/** @type {string} */ text) => new Set(text.split(/\s+/));

const TAGS = names(`form fieldset legend label input textarea select option optgroup datalist button output div span p
  section h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption thead tbody tfoot tr th td b strong i em small sup sub abbr
  code br hr details summary`);
/** These go with all that is in them. Of any other tag, the contents stay. */
const DROPPED = names("script style template noscript iframe frame object embed svg math img picture video audio link");
const ATTRIBUTES = names(`id class name type value for label role title lang dir hidden placeholder autocomplete
  inputmode required disabled readonly checked selected multiple pattern min max step minlength maxlength rows size list
  accept open colspan rowspan contenteditable tabindex novalidate`);
/** What hides a honeypot or a later step. None of them can name a URL. */
const STYLES = names("display visibility opacity position left top width height overflow");

/**
 * @param {string} html
 * @returns {{ nodes: Node[], dropped: number }} `dropped` counts the scripts and resources that were left out.
 */
export function inertCopy(html) {
  let dropped = 0;
  // A template's contents have no window, so parsing into one neither runs nor fetches anything.
  const template = document.createElement("template");
  template.innerHTML = html;

  /**
   * @param {Node} node
   * @returns {Node[]}
   */
  function copy(node) {
    if (node instanceof Text) return [new Text(node.data)];
    if (!(node instanceof Element)) return [];
    // A form's controls shadow its properties.
    const tag = Reflect.get(Element.prototype, "localName", node);
    if (DROPPED.has(tag)) dropped += 1;
    if (DROPPED.has(tag) || tag === "title") return [];
    const element = document.createElement(TAGS.has(tag) ? tag : tag === "a" ? "span" : "div");
    for (const { name, value } of Reflect.get(Element.prototype, "attributes", node)) {
      if (name === "style") copyStyles(value, element);
      else if (name === "type" && /^image$/i.test(value)) element.setAttribute(name, "submit");
      else if (ATTRIBUTES.has(name) || /^(aria-[a-z]+|data-linda-[a-z]+)$/.test(name))
        element.setAttribute(name, value);
    }
    const children = [...Reflect.get(Node.prototype, "childNodes", node)].flatMap(copy);
    for (const child of children) Node.prototype.appendChild.call(element, child);
    return [element];
  }

  const nodes = [...template.content.childNodes].flatMap(copy);
  return { nodes, dropped };
}

/**
 * @param {string} declarations
 * @param {HTMLElement} to
 */
function copyStyles(declarations, to) {
  for (const [, name = "", value = ""] of declarations.matchAll(/(?<![\w-])([\w-]+)\s*:([^;!]*)/g)) {
    if (STYLES.has(name.toLowerCase())) to.style.setProperty(name, value.trim());
  }
}
