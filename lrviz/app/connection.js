// The socket that brings the pictures: see stream.py. It reconnects by itself.

const UNKNOWN_VISIT = 4404;
const HEARTBEAT_MS = 3000;
const RETRY_MS = 1000;
// A page that has only just been reloaded would fare no better for another reload.
const MIN_RELOAD_GAP_MS = 10_000;

export class Connection {
  /**
   * @param {string} token @param {(answer: any) => void} onAnswer
   * @param {(status: "" | "offline" | "lost") => void} onStatus
   */
  constructor(token, onAnswer, onStatus) {
    this.token = token;
    this.onAnswer = onAnswer;
    this.onStatus = onStatus;
    this.timer = 0;
    this.socket = this.open();
  }

  open() {
    const socket = new WebSocket(new URL("stream", import.meta.url).href.replace(/^http/, "ws"));
    // A broken network can leave a socket open and silent.
    let missedBeats = 0;
    this.timer = setInterval(() => {
      missedBeats += 1;
      if (missedBeats > 2) this.retry();
      else this.send({ type: "ping" });
    }, HEARTBEAT_MS);
    socket.onopen = () => socket.send(this.token);
    socket.onmessage = ({ data }) => {
      missedBeats = 0;
      const answer = JSON.parse(data);
      if (!answer) return; // the reply to a ping
      this.send({ type: "received" });
      this.onStatus("");
      this.onAnswer(answer);
    };
    socket.onclose = ({ code }) => (code === UNKNOWN_VISIT ? this.reloadPage() : this.retry());
    return socket;
  }

  /** @param {object} message */
  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  retry() {
    this.close();
    this.onStatus("offline");
    this.timer = setTimeout(() => {
      this.socket = this.open();
    }, RETRY_MS);
  }

  /** The server has forgotten this visit, but the address holds the run. */
  reloadPage() {
    this.close();
    this.onStatus("lost");
    if (Date.now() - Number(sessionStorage.lrvizReloaded ?? 0) < MIN_RELOAD_GAP_MS) return;
    sessionStorage.lrvizReloaded = Date.now();
    location.reload();
  }

  close() {
    clearTimeout(this.timer);
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}
