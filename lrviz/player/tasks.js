// Giving way to the browser in the middle of long work.

/** Resolves once the waiting events have been handled.
 * A timer would too, but 4 ms later, and only once a second in a background tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null);
  return new Promise((resume) => {
    port2.onmessage = resume;
  }).then(() => port2.close());
}
