"""H.264 for a browser that has no encoder, which is any browser on plain HTTP (`lrviz --share`).

The page sends a second of video at a time, so the server holds little, and nothing in between.
"""

import base64
import io
from fractions import Fraction
from typing import Any

lazy import av
lazy from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
lazy from PIL import Image

WIDTH, HEIGHT, FRAME_RATE = 1920, 1080, 30
X264 = {
    "preset": "ultrafast",
    "profile": "baseline",
    "crf": "20",
    # As player/mp4.js stores it: the description apart, and each piece after its length.
    "flags": "+global_header",
    "x264-params": "annexb=0:stitchable=1",
}


def h264(frames: list[str]) -> dict[str, Any]:
    """`frames` are JPEG files. Only the first of the answer's is a key frame. All are in base64."""
    if not 1 <= len(frames) <= FRAME_RATE:
        raise ValueError("this is not a second of video")
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = WIDTH, HEIGHT, "yuv420p"
    encoder.time_base, encoder.options = Fraction(1, FRAME_RATE), dict(X264)
    # The colours of HD video, which is what players assume.
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = Colorspace.ITU709
    convert, packets = VideoReformatter().reformat, []
    for number, jpeg in enumerate(frames):
        image = Image.open(io.BytesIO(base64.b64decode(jpeg)), formats=["JPEG"])
        if image.size != (WIDTH, HEIGHT):
            raise ValueError("this is not a frame that the player draws")
        frame = convert(
            av.VideoFrame.from_image(image),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        frame.pts = number
        packets += encoder.encode(frame)
    packets += encoder.encode(None)
    return {
        "description": base64.b64encode(encoder.extradata or b"").decode(),
        "frames": [base64.b64encode(bytes(packet)).decode() for packet in packets],
    }
