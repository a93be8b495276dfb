// The Markdown that a chat needs, built node by node: no HTML, no images, and no link that hides where it goes.
import { h } from "../ui/dom.js";

const INLINE =
  /\\([!-/:-@[-`{-~])|`([^`\n]+)`|\*\*((?:\\.|[^\\\n]){1,400}?)\*\*|\*(?!\s)([^*\n\\]{1,400})\*|(!?)\[([^\]\n]{0,200})\]\(([^\s()]{1,2000})\)/g;
const ITEM = /^\s*(?:[-*•]|(\d{1,3})[.)])\s+(.*)/;

function inline(text: string): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, escaped, code, bold, italic, image, label = "", url = ""] = match;
    nodes.push(text.slice(done, match.index));
    done = match.index + whole.length;
    if (escaped) nodes.push(escaped);
    else if (code) nodes.push(h("code", {}, code));
    else if (bold) nodes.push(h("strong", {}, ...inline(bold)));
    else if (italic) nodes.push(h("em", {}, italic));
    else if (image || !/^(https?|mailto):/i.test(url)) nodes.push(label);
    else {
      const link = h("a", { href: url, target: "_blank", rel: "noopener noreferrer" });
      // As the browser reads it, so that look-alike letters show as such.
      link.append(link.href);
      nodes.push(...(label === url ? [link] : [`${label} (`, link, ")"]));
    }
  }
  return [...nodes, text.slice(done)];
}

export function markdown(text: string): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  let open: HTMLElement | undefined;
  const block = (tag: "p" | "ul" | "ol" | "pre") => {
    if (open?.localName !== tag) {
      open = h(tag);
      blocks.push(open);
    } else if (tag === "p" || tag === "pre") open.append("\n");
    return open;
  };
  let isCode = false;
  for (const line of text.split("\n")) {
    const [, number, item] = ITEM.exec(line) ?? [];
    const isFence = line.trimStart().startsWith("```");
    if (isFence) isCode = !isCode;
    if (isFence || (!isCode && !line.trim())) open = undefined;
    else if (isCode) block("pre").append(line);
    else if (item !== undefined) block(number ? "ol" : "ul").append(h("li", { value: number }, ...inline(item)));
    else block("p").append(...inline(line.replace(/^#{1,6} +(.*)/, "**$1**")));
  }
  return blocks;
}
