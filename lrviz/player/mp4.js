// An MP4 file around frames that are already encoded as H.264.
//
// The format (ISO/IEC 14496-12) is a tree of boxes, each with a size, a four-letter type and its
// content. The index (moov) comes before the frames (mdat), so a player can seek at once.

/**
 * @typedef {object} Track
 * @property {Uint8Array} description what a decoder must know first, as the content of an avcC box
 * @property {{ data: Uint8Array, key: boolean }[]} frames in playing order. A key frame needs no earlier one.
 */
/** @typedef {{ width: number, height: number, framerate: number }} VideoFormat */

const TICKS_PER_FRAME = 1000;

/** Big-endian numbers of 16 and of 32 bits. @param {number[]} values */
const uint16 = (...values) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);
/** @param {number[]} values */
const uint32 = (...values) => values.flatMap((value) => uint16(value >>> 16, value));
/** @param {string} text */
const ascii = (text) => [...new TextEncoder().encode(text)];
/** For the fields that are reserved, or have no use here. @param {number} count */
const zeroBytes = (count) => Array(count).fill(0);

/** @param {string} type @param {number[][]} fields */
function mp4Box(type, ...fields) {
  const content = fields.flat();
  return [...uint32(8 + content.length), ...ascii(type), ...content];
}

/** A box that starts with a version, here always 0, and flags.
 * @param {string} type @param {number} flags @param {number[][]} fields */
const fullBox = (type, flags, ...fields) => mp4Box(type, uint32(flags), ...fields);

/** @param {Track} track @param {VideoFormat} format */
export function mp4(track, format) {
  const fileType = mp4Box("ftyp", ascii("mp42"), uint32(0), ascii("mp42isomavc1"));
  const frames = new Blob(track.frames.map(({ data }) => /** @type {BlobPart} */ (data)));
  const framesHeader = [...uint32(8 + frames.size), ...ascii("mdat")];
  // The index says where the frames start, which depends on its own length.
  const start = fileType.length + movieBox(track, format, 0).length + framesHeader.length;
  const head = Uint8Array.from([...fileType, ...movieBox(track, format, start), ...framesHeader]);
  return new Blob([head, frames], { type: "video/mp4" });
}

/** @param {Track} track @param {VideoFormat} format @param {number} start of the frames, in the file */
function movieBox(track, format, start) {
  const one = 1 << 16; // in fixed point
  const dates = zeroBytes(8);
  const ticksPerSecond = uint32(format.framerate * TICKS_PER_FRAME);
  const duration = uint32(track.frames.length * TICKS_PER_FRAME);
  const normalSpeedAndVolume = [...uint32(one), ...uint16(1 << 8)];
  const identityMatrix = uint32(one, 0, 0, 0, one, 0, 0, 0, 1 << 30);
  const size = uint32(format.width * one, format.height * one);
  const [trackId, nextTrackId] = [uint32(1), uint32(2)];
  const noLanguage = uint16(0x55c4);
  const flags = { enabledInMovie: 3, required: 1, inThisFile: 1 };

  const timing = [dates, ticksPerSecond, duration];
  const movieHeader = [...timing, normalSpeedAndVolume, zeroBytes(10), identityMatrix, zeroBytes(24), nextTrackId];
  const trackHeader = [dates, trackId, zeroBytes(4), duration, zeroBytes(16), identityMatrix, size];
  const media = mp4Box(
    "mdia",
    fullBox("mdhd", 0, ...timing, noLanguage, zeroBytes(2)),
    fullBox("hdlr", 0, zeroBytes(4), ascii("vide"), zeroBytes(13)),
    mp4Box(
      "minf",
      fullBox("vmhd", flags.required, zeroBytes(8)),
      mp4Box("dinf", fullBox("dref", 0, uint32(1), fullBox("url ", flags.inThisFile))),
      sampleTable(track, format, start),
    ),
  );
  const trackBox = mp4Box("trak", fullBox("tkhd", flags.enabledInMovie, ...trackHeader), media);
  return mp4Box("moov", fullBox("mvhd", 0, ...movieHeader), trackBox);
}

/** The format calls a frame a sample. Each list starts with its length, and frames count from 1.
 * @param {Track} track @param {VideoFormat} format @param {number} start */
function sampleTable({ description, frames }, { width, height }, start) {
  const count = frames.length;
  const keyFrames = frames.flatMap(({ key }, i) => (key ? [i + 1] : []));
  const codec = mp4Box(
    "avc1",
    zeroBytes(6),
    uint16(1), // the first source of data, which is this file
    zeroBytes(16),
    uint16(width, height),
    uint32(72 << 16, 72 << 16, 0), // dots per inch
    uint16(1), // frames in a sample
    zeroBytes(32),
    uint16(24, 0xffff), // bits of colour, and no palette
    mp4Box("avcC", [...description]),
  );
  return mp4Box(
    "stbl",
    fullBox("stsd", 0, uint32(1), codec),
    fullBox("stts", 0, uint32(1, count, TICKS_PER_FRAME)), // all the frames last equally long
    fullBox("stss", 0, uint32(keyFrames.length, ...keyFrames)),
    fullBox("stsc", 0, uint32(1, 1, count, 1)), // they lie in one chunk
    fullBox("stsz", 0, uint32(0, count, ...frames.map(({ data }) => data.length))),
    fullBox("stco", 0, uint32(1, start)),
  );
}
