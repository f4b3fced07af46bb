// Reading a scene: unpacking it, and looking values up at a position between recorded steps.
/** @import { Packed, Scene, Series } from "./scene.d.ts" */

/** @type {Record<string, any>} */
const ARRAY_TYPES = { f8: Float64Array, f4: Float32Array, u1: Uint8Array };

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Packed} packed @returns {Scene} */
export function unpack(packed) {
  const stored = packed.stored.map(([kind, width, data]) => {
    if (kind === "text") return data.split("|");
    const flat = new ARRAY_TYPES[kind](bytesOf(data).buffer);
    if (!width) return flat;
    return Array.from({ length: flat.length / width }, (_, row) => flat.subarray(row * width, (row + 1) * width));
  });
  /** @param {any} value @returns {any} */
  const restore = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(restore);
    if ("$" in value) return stored[value.$];
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, restore(item)]));
  };
  return restore(packed.scene);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {Series} series @param {number} position */
export function valueAt(series, position) {
  if (typeof series === "number") return series;
  const at = Math.min(position, series.length - 1);
  const before = Math.floor(at);
  if (at === before) return series[before];
  return series[before] + (at - before) * (series[before + 1] - series[before]);
}

/** The position at which a rising series has this value.
 * @param {ArrayLike<number>} series @param {number} value */
export function positionOf(series, value) {
  let low = 0;
  let high = series.length - 1;
  if (value >= series[high]) return high;
  if (value <= series[low]) return low;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (series[middle] <= value) low = middle;
    else high = middle;
  }
  return low + (value - series[low]) / (series[high] - series[low]);
}
