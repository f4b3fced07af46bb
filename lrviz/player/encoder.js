// Frames encoded as H.264 by the browser itself.

/** @import { Shot } from "./film.js" */
/** @import { Track, VideoFormat } from "./mp4.js" */
/** @typedef {(shots: AsyncIterable<Shot>, format: VideoFormat) => Promise<Track>} Encode */

const MAX_WAITING_FRAMES = 3;
const KEY_FRAME_SECONDS = 2;

/** The baseline profile plays everywhere, and stores its frames in playing order. @param {VideoFormat} format */
const encoderSettings = (format) => ({ ...format, codec: "avc1.420028", bitrate: 12e6 });

/** A browser may have no encoder, and gives none to a page that came over plain HTTP. @param {VideoFormat} format */
export async function browserEncodes(format) {
  return "VideoEncoder" in globalThis && (await VideoEncoder.isConfigSupported(encoderSettings(format))).supported;
}

/** @type {Encode} */
export async function encodeInBrowser(shots, format) {
  /** @type {Track} */
  const track = { description: new Uint8Array(), frames: [] };
  let count = 0;
  // This ends the wait for room in the encoder's queue.
  let resume = () => {};
  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      const description = /** @type {ArrayBuffer | undefined} */ (metadata?.decoderConfig?.description);
      if (description) track.description = new Uint8Array(description);
      const data = new Uint8Array(chunk.byteLength);
      chunk.copyTo(data);
      track.frames.push({ data, key: chunk.type === "key" });
    },
    error: () => resume(), // the encoder is now closed, so its next use throws
  });
  encoder.ondequeue = () => resume();
  encoder.configure(encoderSettings(format));
  for await (const { canvas, frames } of shots) {
    const picture = pictureOf(canvas);
    for (let i = 0; i < frames; i++, count++) {
      const frame = new VideoFrame(picture, { timestamp: (1e6 * count) / format.framerate });
      encoder.encode(frame, { keyFrame: count % (KEY_FRAME_SECONDS * format.framerate) === 0 });
      frame.close();
      if (encoder.encodeQueueSize > MAX_WAITING_FRAMES) await new Promise((done) => (resume = () => done(null)));
    }
    picture.close();
  }
  await encoder.flush();
  encoder.close();
  return track;
}

/** A frame made straight from a canvas would get levels from 0 to 255, which some players clip to the
 * 16 to 235 of ordinary video. @param {HTMLCanvasElement} canvas */
function pictureOf(canvas) {
  const { width, height } = canvas;
  const { data } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(0, 0, width, height);
  /** @type {VideoFrameBufferInit & { transfer: ArrayBuffer[] }} */
  const layout = {
    format: "RGBX",
    codedWidth: width,
    codedHeight: height,
    timestamp: 0,
    colorSpace: { fullRange: false, matrix: "rgb", primaries: "bt709", transfer: "bt709" },
    transfer: [data.buffer],
  };
  return new VideoFrame(data, layout);
}
