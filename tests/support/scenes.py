"""What a test reads from a scene."""

from lrviz.figures.marks import PerStep


def final_weights(scene):
    return [series[-1] for series in scene["weights"]]


def texts_in(part):
    """The texts that change from step to step, which is where the numbers are printed."""
    if isinstance(part, PerStep):
        return [part.joined]
    inner = part.values() if isinstance(part, dict) else part
    if isinstance(part, dict | list | tuple):
        return [text for item in inner for text in texts_in(item)]
    return []
