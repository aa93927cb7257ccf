// Turns bytes into text and back: as UTF-8, as Base64, and compressed.

/** certoku reads no larger document. */
export const MAX_INPUT_BYTES = 256 << 20;

/** @param {string} text */
export function encoded(text) {
  return new TextEncoder().encode(text);
}

/**
 * @param {Uint8Array} bytes
 * @returns {string | undefined} Nothing if they are not text in UTF-8, or in UTF-16 after its mark.
 */
export function decoded(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** @param {string} text In either alphabet. */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * Compresses them into letters that an address can have. The format has a checksum, so a link that is cut short
 * never passes for a shorter input.
 *
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} mostLetters
 * @returns {Promise<string | undefined>} Nothing if it would take more.
 */
export async function packed(bytes, mostLetters) {
  const small = await through(new CompressionStream("deflate"), bytes, (mostLetters * 3) / 4);
  if (!small) return undefined;
  const binary = Array.from(small, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} letters
 * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} Nothing if they are damaged, or hold too much.
 */
export async function unpacked(letters) {
  try {
    return await through(new DecompressionStream("deflate"), fromBase64(letters), MAX_INPUT_BYTES);
  } catch {
    return undefined;
  }
}

/**
 * @param {CompressionStream | DecompressionStream} stream
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} mostBytes
 */
async function through(stream, bytes, mostBytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const chunks = [];
  for (let length = 0; length <= mostBytes; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  return undefined;
}
