// Rounds of create, send and destroy(), and a count of what they leave in the page.

/** Runs before the page's scripts: it notes what the browser's own counters do not. */
export function watchForLeaks() {
  const observing = new Set();
  for (const { prototype } of [MutationObserver, ResizeObserver, IntersectionObserver]) {
    const { observe, disconnect } = prototype;
    prototype.observe = function (...args) {
      observing.add(this);
      return observe.apply(this, args);
    };
    prototype.disconnect = function () {
      observing.delete(this);
      return disconnect.call(this);
    };
  }
  const memories = new Set();
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (...args) => {
      const made = await original(...args);
      for (const value of Object.values((made.instance ?? made).exports))
        if (value instanceof WebAssembly.Memory) memories.add(value);
      return made;
    };
  }
  window.leaks = { observing, memories, instances: [] };
}

/** In the page: one instance with its chat open fills a field, and is destroyed. */
export async function round(options) {
  const { Linda } = await import("/linda/index.js");
  const linda = new Linda(options).attach();
  leaks.instances.push(new WeakRef(linda));
  await linda.open();
  await linda.send("priya@acme.io");
  const shadow = document.querySelector("linda-chat").shadowRoot;
  while (!shadow.querySelector("[part=fills]")) await new Promise((next) => setTimeout(next, 5));
  const form = document.querySelector("form");
  if (form.email.value !== "priya@acme.io") throw new Error("The round filled nothing.");
  linda.destroy();
  form.reset();
}

/** What is alive after garbage collection. */
export async function census(page) {
  const devtools = await page.context().newCDPSession(page);
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finish())));
  // Finalizers free more for the next collection, and a frame lets go of the nodes that it painted.
  for (let pass = 0; pass < 3; pass++) {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    await devtools.send("HeapProfiler.collectGarbage");
  }
  await page.evaluate(() => {
    leaks.instances = leaks.instances.filter((instance) => instance.deref());
  });
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const heap = await weighHeap(devtools);
  await devtools.detach();
  const own = await page.evaluate(() => ({
    observers: leaks.observing.size,
    instances: leaks.instances.length,
    wasmBytes: [...leaks.memories].reduce((sum, { buffer }) => sum + buffer.byteLength, 0),
  }));
  return { nodes, listeners: jsEventListeners, ...heap, ...own };
}

/** The page's own data. Compiled code is left out: it grows for as long as the JavaScript engine optimises. */
async function weighHeap(devtools) {
  let json = "";
  devtools.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => {
    json += chunk;
  });
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes } = JSON.parse(json);
  const { node_fields: fields, node_types: kinds } = snapshot.meta;
  const heap = { functions: 0, dataBytes: 0 };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = kinds[0][nodes[at + fields.indexOf("type")]];
    if (type === "closure") heap.functions += 1;
    if (/^(object|closure|array|regexp|.*string)$/.test(type))
      heap.dataBytes += nodes[at + fields.indexOf("self_size")];
  }
  return heap;
}
