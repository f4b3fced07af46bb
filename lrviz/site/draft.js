// A student's code in localStorage. docs/site.md describes the format, which later versions must still read.

const DRAFT_KEY = "lrviz.exercise";
const DRAFT_VERSION = 1;

export class Draft {
  /** @param {() => void} onChange called when another tab has changed it */
  constructor(onChange) {
    /** Null stands for the blank exercise, in whichever language. @type {string | null} */
    this.code = null;
    /** The code that was last put aside. @type {string | null} */
    this.previous = null;
    /** Fields that this version does not know, which it writes back as they were. */
    this.unknownFields = {};
    /** The stored text as this tab last read or wrote it. @type {string | null} */
    this.lastStored = null;
    /** The key of a sentence that the student has to see. @type {"" | "unsaved" | "newer" | "other_tab"} */
    this.warning = "";
    /** Whether closing this tab would lose something. */
    this.unsaved = false;
    this.refresh();
    // A page that comes back through the browser's history has received no storage events.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => {
        this.refresh();
        onChange();
      });
    }
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  /** Takes over what is stored, unless this tab has code that is nowhere else. */
  refresh() {
    if (this.unsaved) return;
    try {
      const text = localStorage.getItem(DRAFT_KEY);
      if (text === this.lastStored) return;
      if (text === null) return this.save(); // storage was cleared under an open page
      const { version, code, previous, ...unknownFields } = storedDraft(text);
      if (version > DRAFT_VERSION) this.warning = "newer";
      else Object.assign(this, { code, previous, unknownFields, lastStored: text });
    } catch {
      this.warning = "unsaved";
    }
  }

  /** @param {string | null} code @param {string | null} [previous] */
  change(code, previous = this.previous) {
    if (previous !== this.previous) this.warning = "";
    Object.assign(this, { code, previous });
    this.save();
  }

  save() {
    this.unsaved = true;
    try {
      const text = localStorage.getItem(DRAFT_KEY);
      const unseen = text !== null && text !== this.lastStored ? storedDraft(text) : null;
      if (unseen && unseen.version > DRAFT_VERSION) {
        this.warning = "newer";
        return;
      }
      const displaced = unseen?.code && unseen.code !== this.code ? unseen.code : null;
      const previous = displaced ?? this.previous;
      const written = JSON.stringify({ ...this.unknownFields, version: DRAFT_VERSION, code: this.code, previous });
      localStorage.setItem(DRAFT_KEY, written);
      const warning = displaced || this.warning === "other_tab" ? "other_tab" : "";
      Object.assign(this, { previous, lastStored: written, unsaved: false, warning });
    } catch {
      this.warning = "unsaved"; // storage is turned off, or full
    }
  }
}

/** A damaged record is given as code, so that the student can take what is left of theirs from it.
 * @param {string} text @returns {{ version: number, code: string | null, previous: string | null }} */
function storedDraft(text) {
  /** @param {unknown} value */
  const isCode = (value) => value === null || typeof value === "string";
  try {
    const record = { previous: null, ...JSON.parse(text) };
    if (record.version > DRAFT_VERSION || (isCode(record.code) && isCode(record.previous))) return record;
  } catch {}
  return { version: DRAFT_VERSION, code: text, previous: null };
}
