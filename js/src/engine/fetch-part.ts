// How the generated loader gets the engine's on-demand parts.

const LOAD_MS = 30_000;

export const fetchPart = (url: URL): Promise<Response> => fetch(url, { signal: AbortSignal.timeout(LOAD_MS) });

/** Compiling from a stream fails where a server does not know the media type. */
export async function instantiatePart(fetched: Promise<Response>, imports: WebAssembly.Imports): Promise<unknown> {
  const response = await fetched;
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  if (response.headers.get("content-type") === "application/wasm")
    return WebAssembly.instantiateStreaming(response, imports);
  return WebAssembly.instantiate(await response.arrayBuffer(), imports);
}
