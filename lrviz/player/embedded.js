// Reading what export/embedding.py has put into an exported page: gzip, encoded in base 85.

/** The value of each digit, by its character's code. */
const DIGIT_VALUES = new Uint8Array(125);
for (let code = 35, value = 0; code < 125; code++) {
  if (!"&'<>\\".includes(String.fromCharCode(code))) DIGIT_VALUES[code] = value++;
}

/** @param {string} name the element's id */
export function embedded(name) {
  const { textContent: encoded, dataset } = /** @type {HTMLElement} */ (document.getElementById(name));
  const words = new DataView(new ArrayBuffer((4 * encoded.length) / 5));
  for (let i = 0; i < encoded.length / 5; i++) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = 85 * word + DIGIT_VALUES[encoded.charCodeAt(5 * i + place)];
    words.setUint32(4 * i, word);
  }
  const compressed = new Response(words.buffer.slice(0, Number(dataset.bytes)));
  return new Response(compressed.body?.pipeThrough(new DecompressionStream("gzip")));
}
