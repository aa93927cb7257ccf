// Runs the module, away from the page's own thread. It is a classic script, since a `file:` page can start no other kind.
// The glue that wasm-bindgen writes stands before it.

/* global wasm_bindgen */

/** @type {Promise<unknown> | undefined} */
let starting;

/** @param {Blob} gzipped */
async function start(gzipped) {
  const bytes = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return wasm_bindgen({ module_or_path: bytes });
}

// The module sends its replies through this.
Object.assign(self, { post: (/** @type {string} */ json) => postMessage(JSON.parse(json)) });

/** @param {MessageEvent<{module: Blob, request: object, input: Uint8Array}>} event */
onmessage = async ({ data }) => {
  try {
    await (starting ??= start(data.module));
    wasm_bindgen.answer(JSON.stringify(data.request), data.input);
    postMessage({ isDone: true });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
