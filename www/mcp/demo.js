import { Linda, LindaMcpServer } from "/linda/index.js";
import { find, showSubmits, transport } from "/site.js";

const form = find("#proposal", HTMLFormElement);
const linda = new Linda({ form, transport }).attach();
showSubmits(form);

// `?port=` is for a relay that was started with `--port`.
const port = Number(new URLSearchParams(location.search).get("port")) || 9234;
const server = new LindaMcpServer({
  linda,
  expose: { resources: ["/page"], tools: ["tree", "ls", "read", "grep", "write", "observe"] },
  relay: { url: `ws://127.0.0.1:${port}` },
});

const WANTED = "demo:mcp";

function connect() {
  sessionStorage.setItem(WANTED, "yes");
  server.start().catch(({ message }) => Object.assign(find("#problem"), { textContent: message, hidden: false }));
}

// Only on a click, since the browser may ask before a page reaches this computer. After that, a reload reconnects.
find("#connect").addEventListener("click", connect);
if (sessionStorage.getItem(WANTED)) connect();

linda.on("onToolCall", ({ tool, args, agent }) => {
  if (agent !== "mcp") return;
  const row = document.createElement("li");
  row.textContent = `${tool} ${args.path ?? args.instruction ?? ""}`;
  find("#calls").append(row);
});
