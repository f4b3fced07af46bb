// Frames encoded as H.264 by the browser itself.

/** @import { Track, VideoFormat } from "./mp4.js" */
/** @typedef {(frames: AsyncIterable<HTMLCanvasElement>, format: VideoFormat) => Promise<Track>} Encode */

const MAX_WAITING_FRAMES = 3;

/** The baseline profile plays everywhere, and stores its frames in playing order. @param {VideoFormat} format */
const encoderSettings = (format) => ({ ...format, codec: "avc1.420028", bitrate: 12e6 });

/** A browser may have no encoder, and gives none to a page that came over plain HTTP. @param {VideoFormat} format */
export async function browserEncodes(format) {
  return "VideoEncoder" in globalThis && (await VideoEncoder.isConfigSupported(encoderSettings(format))).supported;
}

/** @type {Encode} */
export async function encodeInBrowser(frames, format) {
  /** @type {Track} */
  const track = { description: new Uint8Array(), frames: [] };
  let [count, resume] = [0, () => {}];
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
  for await (const canvas of frames) {
    const frame = new VideoFrame(canvas, { timestamp: (1e6 * count) / format.framerate });
    encoder.encode(frame, { keyFrame: count % format.framerate === 0 });
    frame.close();
    count += 1;
    if (encoder.encodeQueueSize > MAX_WAITING_FRAMES) await new Promise((done) => (resume = () => done(null)));
  }
  await encoder.flush();
  encoder.close();
  return track;
}
