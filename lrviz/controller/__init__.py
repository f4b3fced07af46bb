"""One visitor's state, controls and actions. It knows nothing of Streamlit, HTTP or threads.

A host shows `controls()`, passes what the visitor does to `act`, and gives `scene()` to the player.
"""

from lrviz.controller.controller import Controller, Feed
from lrviz.controller.controls import Control
from lrviz.controller.editing import Action

__all__ = ["Action", "Control", "Controller", "Feed"]
