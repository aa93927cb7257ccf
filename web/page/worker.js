// Runs the module, away from the page's own thread. It is a classic script, since a `file:` page can start no other kind.

/** @typedef {{memory: WebAssembly.Memory, answer: (requestLength: number, inputLength: number) => void}} Exports */

/** @type {Promise<Exports> | undefined} */
let starting;
/** @type {Uint8Array[]} What the module is about to receive. */
let waiting = [];

/**
 * The workbook reader's crates link wasm-bindgen, for the time and the random numbers that only writing needs.
 *
 * @param {WebAssembly.Module} module
 */
function unusedImports(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      postMessage({ panic: `the module called ${name}, which the page does not supply` });
      throw new Error(name);
    };
  }
  return imports;
}

/**
 * @param {Blob} gzipped
 * @returns {Promise<Exports>}
 */
async function instantiate(gzipped) {
  const bytes = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  // A pointer arrives as a signed number, and the memory moves whenever it grows.
  const view = (/** @type {number} */ start) => new Uint8Array(exports.memory.buffer, start >>> 0);
  const certoku = {
    milliseconds: () => performance.now(),
    receive(/** @type {number} */ start) {
      const [request, input] = waiting;
      view(start).set(request);
      view(start).set(input, request.length);
      waiting = [];
    },
    post(/** @type {number} */ start, /** @type {number} */ length) {
      postMessage(JSON.parse(new TextDecoder().decode(view(start).subarray(0, length >>> 0))));
    },
  };
  const module = await WebAssembly.compile(bytes);
  const instance = await WebAssembly.instantiate(module, { ...unusedImports(module), certoku });
  const exports = /** @type {Exports} */ (instance.exports);
  return exports;
}

/** @param {MessageEvent<{module: Blob, request: object, input: Uint8Array}>} event */
onmessage = async ({ data }) => {
  try {
    const exports = await (starting ??= instantiate(data.module));
    waiting = [new TextEncoder().encode(JSON.stringify(data.request)), data.input];
    exports.answer(waiting[0].length, waiting[1].length);
    postMessage({ isDone: true });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
