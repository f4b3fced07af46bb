"""The frames that the player drew, joined into a GIF."""

import base64
import io
from typing import Any

# What the player is asked for. It holds the first and the last frame for so many milliseconds.
GIF: dict[str, Any] = {"width": 1024, "height": 576, "rate": 12, "most": 120, "hold": (600, 1800)}


def gif(frames: list[str], seconds: float, hold: tuple[int, int]) -> bytes:
    """`frames` are PNG files in base64."""
    from PIL import Image  # slow to import, and rarely needed

    images = [Image.open(io.BytesIO(base64.b64decode(frame)), formats=["PNG"]) for frame in frames]
    size = GIF["width"], GIF["height"]
    if not 2 <= len(images) <= GIF["most"] or any(image.size != size for image in images):
        raise ValueError("these are not the frames that the player was asked for")
    # One palette for all the frames, so that what holds still is stored once and cannot flicker.
    samples = [images[i] for i in (0, len(images) // 4, -1)]
    strip = Image.new("RGB", (size[0], size[1] * len(samples)))
    for i, image in enumerate(samples):
        strip.paste(image, (0, i * size[1]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)

    def indexed(image: Image.Image) -> Image.Image:
        with image:
            return image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)

    durations = [hold[0], *[round(1000 * seconds / len(images), -1)] * (len(images) - 2), hold[1]]
    output = io.BytesIO()
    first, *rest = map(indexed, images)
    first.save(
        output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return output.getvalue()
