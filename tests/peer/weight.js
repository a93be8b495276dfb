// What Linda costs a page: a look at a large one, the page load, and searches of large mounts.
import assert from "node:assert/strict";
import { signup } from "./filling.js";
import { inTab, median, repeat } from "./rig.js";

const CARD =
  '<div><h3>Item</h3><p>Some <b>words</b> and <i>more</i></p><a href="#">Link</a><ul><li>One</li><li>Two</li></ul><span>x</span></div>';
const ELEMENTS_IN_CARD = 10;

/** The sign-up form among `elements` others. Each look follows a change of a field. */
export const lookAt = (elements, who) =>
  inTab(signup.html.replace("</main>", `</main>${CARD.repeat(elements / ELEMENTS_IN_CARD)}`), async (page) => {
    const { times, longest, text } = await page.evaluate(async (isLinda) => {
      const linda = isLinda && new (await import("/linda/index.js")).Linda();
      // The peer's fastest snapshot, which sees only the viewport.
      const peer = !isLinda && new (await import("/peer.js")).PageController({ viewportExpansion: 0 });
      const look = () => (isLinda ? linda.vfs.read("/page/form/outline.md") : peer.updateTree());
      await look();
      await longest();
      const times = [];
      let text;
      for (let round = 0; round < 9; round++) {
        document.querySelector("#company").value = `Company ${round}`;
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const start = performance.now();
        text = await look();
        times.push(performance.now() - start);
      }
      return { times, text, longest: await longest() };
    }, who === "linda");
    assert.match(text, who === "linda" ? /Company 8/ : /company/);
    return { ms: median(times), longest };
  });

export async function pageLoad() {
  const html = signup.html.replace("<form", '<script src="/linda/linda.js"></script><form data-linda');
  const once = async (page) => {
    await page.getByRole("button", { name: "Fill by chat" }).waitFor();
    return page.evaluate(async () => {
      const shifts = new PerformanceObserver(() => {});
      shifts.observe({ type: "layout-shift", buffered: true });
      const shift = shifts.takeRecords().reduce((sum, { value }) => sum + value, 0);
      const frames = new PerformanceObserver(() => {});
      frames.observe({ type: "long-animation-frame", buffered: true });
      const own = frames
        .takeRecords()
        .flatMap(({ scripts }) => scripts)
        .filter(({ sourceURL }) => sourceURL.includes("/linda/"));
      const files = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/linda/")).length;
      return { shift, files, longest: Math.max(0, ...own.map(({ duration }) => duration)) };
    });
  };
  const runs = await repeat(7, () => inTab(html, once, { slowdown: 4 }));
  return { ...runs[0], longest: median(runs.map(({ longest }) => longest)) };
}

/** `files` files of `lines` lines of 50 bytes, behind a handler that has only `ls` and `read`. */
export const search = (files, lines) =>
  inTab(signup.html, (page) =>
    page.evaluate(
      async ([count, length]) => {
        const linda = new (await import("/linda/index.js")).Linda();
        const text = "The quick brown fox jumps over the lazy dog again\n".repeat(length);
        const entries = Array.from({ length: count }, (_, at) => ({ name: `${at}.txt`, type: "file" }));
        linda.mount("/host/big", { ls: (path) => (path === "/" ? entries : undefined), read: () => text });
        await linda.vfs.ls("/");
        await longest();
        const start = performance.now();
        const { stopped } = await linda.vfs.grep("needle", "/host/big");
        await linda.vfs.tree("/host/big");
        return { ms: performance.now() - start, isCapped: !!stopped, longest: await longest() };
      },
      [files, lines],
    ),
  );
