// Runs the module, away from the page's own thread. It is a classic script, since a `file:` page can start no other kind.

/** @typedef {{memory: WebAssembly.Memory, answer: (requestLength: number, inputLength: number) => void}} Exports */

/** @type {Promise<Exports> | undefined} */
let starting;
/** @type {Uint8Array[]} What the module is about to receive. */
let waiting = [];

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
  const { instance } = await WebAssembly.instantiate(bytes, { certoku });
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
