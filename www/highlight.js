// Colours the comments, strings and keywords of the page's code samples.
const TOKEN =
  /(?<comment>(?<=^|\s)(?:\/\/|# ).*|<!--.*?-->)|(?<string>"[^"\n]*"|`[^`]*`)|(?<keyword><\/?[A-Za-z][\w-]*|\b(?:import|export|from|const|new|await|async|return|function|class|type|if)(?= ))/gm;

for (const code of document.querySelectorAll("pre > code")) {
  const text = code.textContent ?? "";
  const pieces = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const className = `token-${Object.keys(groups).find((kind) => groups[kind])}`;
    pieces.push(
      text.slice(end, index),
      Object.assign(document.createElement("span"), { className, textContent: token }),
    );
    end = index + token.length;
  }
  code.replaceChildren(...pieces, text.slice(end));
  // A sample that scrolls must be within reach of the keyboard.
  code.parentElement?.setAttribute("tabindex", "0");
}
