// The player's frames as a GIF. The dashboard uses Pillow for this, which has no build for the browser.
import { element } from "../player/dom.js";
import { bytesOf } from "../player/unpack.js";
import { fileAddress } from "./address.js";

/** @param {{ frames: string[], seconds: number, hold: number[] }} film its frames are PNG files in base64 */
export async function encodeGif({ frames, seconds, hold }) {
  const { GIFEncoder, quantize, applyPalette } = await import(fileAddress("gifenc.js"));
  const canvas = element("canvas", "");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  /** @param {string} frame */
  async function pixels(frame) {
    const image = await createImageBitmap(new Blob([bytesOf(frame)]));
    Object.assign(canvas, { width: image.width, height: image.height });
    context.drawImage(image, 0, 0);
    image.close();
    return context.getImageData(0, 0, canvas.width, canvas.height).data;
  }

  // One palette for all the frames, so that what holds still cannot flicker.
  const last = frames.length - 1;
  const samples = await new Blob([await pixels(frames[0]), await pixels(frames[last])]).arrayBuffer();
  const palette = quantize(new Uint8Array(samples), 256);
  const encoder = GIFEncoder();
  for (const [i, frame] of frames.entries()) {
    const delay = i === 0 ? hold[0] : i === last ? hold[1] : (1000 * seconds) / frames.length;
    const indexed = applyPalette(await pixels(frame), palette);
    encoder.writeFrame(indexed, canvas.width, canvas.height, { palette: i ? undefined : palette, delay });
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}
