// Presenter mode. The page's styles say what it hides and enlarges.

const page = document.documentElement;

export function presenting() {
  return page.classList.contains("lrviz-presenting");
}

/** @param {boolean} on */
export function present(on) {
  if (on === presenting()) return;
  page.classList.toggle("lrviz-presenting", on);
  // Where a browser refuses full screen, as a phone's may, the mode still fills the window.
  if (on) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  dispatchEvent(new Event("resize"));
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
