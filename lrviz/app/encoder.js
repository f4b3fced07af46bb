// Frames encoded as H.264 by the server, a second at a time: see video.py.
import { base64Of } from "../player/film.js";
import { bytesOf } from "../player/unpack.js";

/** @import { Encode } from "../player/encoder.js" */
/** @import { Track } from "../player/mp4.js" */

const JPEG_QUALITY = 0.92;

/** @param {(request: object) => Promise<Response>} post @returns {Encode} */
export function serverEncoder(post) {
  return async (shots, { framerate }) => {
    /** @type {Track} */
    const track = { description: new Uint8Array(), frames: [] };
    /** @param {string[]} images */
    async function encode(images) {
      const answer = await (await post({ frames: images })).json();
      track.description = bytesOf(answer.description);
      for (const [i, frame] of answer.frames.entries()) track.frames.push({ data: bytesOf(frame), key: i === 0 });
    }

    // The server encodes one second while the next is drawn.
    let previous = Promise.resolve();
    const images = [];
    for await (const { canvas, frames } of shots) {
      images.push(...Array(frames).fill(base64Of(canvas, "image/jpeg", JPEG_QUALITY)));
      while (images.length > framerate) {
        await previous;
        previous = encode(images.splice(0, framerate));
        previous.catch(() => {}); // a failure is thrown where this is awaited
      }
    }
    await previous;
    await encode(images);
    return track;
  };
}
