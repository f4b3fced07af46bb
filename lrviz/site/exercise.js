// The exercise page: an editor, the checker's findings, and the student's run beside the right one.
import { button, element, setText, update } from "../player/dom.js";
import { save } from "../player/film.js";
import { LivePlayer } from "../player/live.js";
import { currentAddress, fileAddress, hrefOf, keepOffline, langOf, site } from "./address.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { Frame } from "./frame.js";
import { encodeGif } from "./gif.js";
import { HANG_SECONDS, Runner } from "./runner.js";

/** @import { Action } from "../player/scene.d.ts" */
/** @import { Ending } from "./runner.js" */
/** @import { ExerciseData, FindingData, Result } from "./site.d.ts" */

/** @type {Record<string, ExerciseData>} */
const byLanguage = JSON.parse(document.getElementById("exercise")?.textContent ?? "");
const fromDisk = location.protocol === "file:";

class ExercisePage {
  constructor() {
    this.lang = langOf(currentAddress());
    /** The latest run, and the code that it ran. @type {{ ending: Ending, code: string } | null} */
    this.latest = null;
    this.frame = new Frame((action) => this.act(action));
    this.player = new LivePlayer(this.frame.main, () => 0, encodeGif, fileAddress("plotly.js"));
    this.player.stopEditing();
    this.draft = new Draft(() => this.showCode());
    this.editor = new Editor((code) => {
      this.draft.change(this.isBlank(code) ? null : code);
      this.showState();
    });
    this.runner = new Runner(
      () => this.showState(),
      (ending, code) => {
        this.latest = { ending, code };
        this.showResult();
        this.report.scrollIntoView({ block: "nearest" });
      },
    );

    /** Each is named after its label's key. */
    this.buttons = {
      run: button("button", () => this.run()),
      stop: button("button", () => this.runner.stop()),
      download: button("button", () => save(new Blob([this.code], { type: "text/x-python" }), "exercise.py")),
      start_again: button("button", () => confirm(this.words.confirm) && this.swapCode(null)),
      previous: button("button", () => this.swapCode(this.draft.previous)),
      watch: button("button", () => this.watch()),
    };
    for (const [name, each] of Object.entries(this.buttons)) each.dataset.name = name;
    const { watch, ...tools } = this.buttons;
    this.keys = Object.assign(element("p", "keys"), { id: "keys" });
    this.editor.area.setAttribute("aria-describedby", this.keys.id);
    this.status = Object.assign(element("p", "status"), { role: "status" });
    this.summary = element("p", "summary");
    this.findings = element("ul", "findings");
    const result = Object.assign(element("div", "result", this.summary, this.findings), { ariaLive: "polite" });
    this.resultRegion = Object.assign(result, { tabIndex: 0, role: "region" });
    this.report = element("div", "report", result, element("div", "tools", watch, this.status));
    const writing = element("div", "writing", this.editor.root, element("div", "tools", ...Object.values(tools)));
    this.root = element("div", "exercise", writing, this.report, this.keys);
    this.frame.main.before(this.root);

    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
    });
    this.showLanguage();
    if (!fromDisk) this.runner.start();
  }

  get words() {
    return byLanguage[this.lang].words;
  }

  get code() {
    return this.draft.code ?? byLanguage[this.lang].blank;
  }

  /** @param {string} code */
  isBlank(code) {
    return code === byLanguage[this.lang].blank;
  }

  /** What the visitor did in the header. @param {Action} action */
  act({ type, href, value }) {
    if (type === "link") location.assign(String(href));
    else {
      this.lang = String(value);
      history.replaceState(null, "", hrefOf({ page: site.page, query: `lang=${value}` }));
      this.showLanguage();
    }
    return 0;
  }

  run() {
    if (!fromDisk) this.runner.run(this.code);
  }

  /** Puts other code in the editor, and keeps what was there. @param {string | null} code */
  swapCode(code) {
    this.draft.change(code, this.draft.code);
    this.showCode();
    this.editor.area.focus();
  }

  watch() {
    this.frame.main.scrollIntoView();
    const playback = this.player.stage?.playback;
    if (playback && !playback.playing) playback.toggle();
  }

  showLanguage() {
    const { words } = this;
    this.frame.show(byLanguage[this.lang].surroundings, 0);
    for (const [name, each] of Object.entries(this.buttons)) setText(each, words[name]);
    setText(this.keys, words.keys);
    this.editor.area.ariaLabel = words.editor;
    this.resultRegion.ariaLabel = words.findings;
    this.showCode();
    this.showResult();
  }

  showCode() {
    this.editor.show(this.code);
    this.showState();
  }

  showState() {
    const { buttons, draft, frame, latest, runner, words } = this;
    const busy = runner.code !== null;
    const live = runner.python === "live";
    if (live && !this.root.dataset.live) keepOffline();
    if (runner.progress === 1) this.player.loadPlotly(); // or the first race would wait for it
    if (live || this.root.dataset.live) this.root.dataset.live = String(live);
    this.root.dataset.busy = String(busy);
    update(frame.progress, { hidden: runner.python !== "starting" });
    frame.showProgress(runner.progress);
    buttons.run.disabled = fromDisk;
    buttons.stop.disabled = !busy;
    buttons.start_again.disabled = draft.code === null;
    buttons.previous.hidden = draft.previous === null;
    const outdated = latest && latest.code !== this.code;
    setText(this.status, busy ? words[live ? "running" : "waiting"] : outdated ? words.outdated : "");
    const noPython = fromDisk ? words.from_disk : runner.failure && `${words.no_start} (${runner.failure})`;
    setText(frame.warning, `${noPython} ${words[draft.warning] ?? ""}`.trim());
  }

  showResult() {
    const { ok, summary, findings, picture } = this.result();
    setText(this.summary, summary);
    this.summary.dataset.ok = this.latest ? String(ok) : "";
    this.findings.replaceChildren(...findings.map((finding) => this.findingItem(finding)));
    this.resultRegion.scrollTop = 0;
    this.buttons.watch.hidden = !picture;
    this.frame.main.hidden = !picture;
    if (picture) this.player.receive(JSON.parse(picture));
    else this.player.clear();
  }

  /** @returns {Result} */
  result() {
    const { words } = this;
    const ending = this.latest?.ending;
    if (!ending) return { ok: false, summary: words.introduction, findings: [], picture: null };
    if ("results" in ending) return ending.results[this.lang];
    const message = `${words[ending.trouble].replace("{seconds}", String(HANG_SECONDS))}\n${ending.detail ?? ""}`;
    const finding = {
      heading: words.unfinished,
      kind: ending.trouble,
      isMistake: true,
      line: null,
      message: message.trim(),
    };
    return { ok: false, summary: "", findings: [finding], picture: null };
  }

  /** @param {FindingData} finding */
  findingItem({ heading, kind, isMistake, line, message }) {
    const title = element("h2", "", heading);
    if (line) title.append(button("line", () => this.editor.goToLine(line), `${this.words.line} ${line}`));
    const item = element("li", "", title, ...message.split("\n").map((text) => element("p", "", text)));
    Object.assign(item.dataset, { kind, mistake: String(isMistake) });
    return item;
  }
}

new ExercisePage();
