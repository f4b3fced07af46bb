"""What one visitor has on the lab's screen, and each way in which it can change."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from lrviz.content import Language
from lrviz.controller.editing import Action, setting_for
from lrviz.controller.offers import accepted, offer
from lrviz.controller.prediction import TypedRow
from lrviz.controller.upload import Reserve, Upload, size_of_copies, unlimited, without_tracebacks
from lrviz.course.folder import built_in
from lrviz.course.outline import Course
from lrviz.data.dataset import Dataset
from lrviz.errors import InputError
from lrviz.figures.context import LETTERS, Context
from lrviz.figures.plane import Plane
from lrviz.figures.scene import Scene, lab_scene
from lrviz.figures.views import FIRST_VIEW, views_for
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number, Numbers, Parameters
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import FILE, LECTURE, Settings

MAX_UNDO = 200


@dataclass(frozen=True)
class Display(Parameters):
    """Which panels a run is shown in, and which two of a table's features."""

    settings: Settings
    view: str = FIRST_VIEW
    pair: tuple[int, ...] = ()

    @property
    def fields(self) -> dict[str, Field]:
        columns = Numbers(Number(1, len(self.settings.names), whole=True))
        return {"view": Choice(tuple(views_for(self.settings))), "pair": columns}

    def changed(self, name: str, text: str) -> Display:
        new = super().changed(name, text)
        if new.pair and not len(new.pair) == len(set(new.pair)) == 2:
            raise InputError("pair", value=text)
        return new

    def fitted_to(self, settings: Settings) -> Display:
        view = self.view if self.view in views_for(settings) else FIRST_VIEW
        return Display(settings, view, self.pair if settings.names == self.settings.names else ())


@dataclass
class Lab:
    display: Display = field(default_factory=lambda: Display(LECTURE))
    pins: tuple[Settings, ...] = ()
    upload: Upload | None = None  # the latest file that was read, usable or not
    used: Upload | None = None  # the latest that was usable
    pending_link: link.Query = field(default_factory=list)  # a link that needs a file first
    refusals: list[InputError] = field(default_factory=list)  # of the link that opened the page
    history: list[Settings] = field(default_factory=list)  # what each undo goes back to
    unreadable: InputError | None = None  # why the latest file could not be read at all
    notice: str = ""  # the key of a text for the visitor, until the controller passes it on
    jobs: Jobs = field(default_factory=Jobs)
    takes_files: bool = True  # not in a browser, which lacks the libraries that read them
    reserve: Reserve = unlimited
    course: Course = field(default_factory=built_in)  # which may add presets and data
    typed: TypedRow = field(default_factory=TypedRow, compare=False)  # a point to predict
    # The bytes reserved for copies of the file, and what keeps them reserved.
    _reserved: tuple[int, object] = field(default=(0, None), compare=False)

    @property
    def settings(self) -> Settings:
        return self.display.settings

    @property
    def fields(self) -> dict[str, Field]:
        return self.settings.fields | self.display.fields

    @property
    def file(self) -> Dataset | None:
        return self.used.dataset if self.used else None

    @property
    def waiting(self) -> Upload | None:
        """A refused file other than the one on show."""
        refused = self.upload if self.upload and self.upload.refusal else None
        return None if refused is self.on_show else refused

    @property
    def on_show(self) -> Upload | None:
        """The file of the run on show, with the latest choices about it, even refused ones."""
        if not (self.used and self.settings.uploaded):
            return None
        same_file = self.upload and self.upload.origin is self.used.origin
        return self.upload if same_file else self.used

    def open(self, query: link.Query) -> None:
        """Show what a link describes."""
        on_file, file_refusals = ("data", FILE) in query, []
        self.pending_link = query if on_file and not self.used else []
        if self.pending_link:
            self.display, self.pins, self.refusals = Display(LECTURE), (), [InputError("no_file")]
            return
        if on_file and self.used and self.used.linked != (choices := link.choices_in(query)):
            linked = self.used.with_choices(choices)
            if linked.mismatch:
                self.display, self.pins = Display(LECTURE.with_data(FILE, self.file)), ()
                self.refusals = [InputError("other_file", cause=linked.mismatch)]
                return
            self.upload = linked
            if linked.refusal:
                file_refusals = [linked.refusal]
            else:
                self.used = linked
        if on_file:
            query = [pair for pair in query if pair[0] not in link.OF_FILES]
        self._open_runs(query, file_refusals)

    def _open_runs(self, query: link.Query, file_refusals: list[InputError]) -> None:
        """Show the run, the view and the pins of a link, once its file has been dealt with."""
        read = partial(link.read, file=self.file, tables=self.course.tables)
        pins = [read(link.decode(text)) for name, text in query if name == "pin"]
        display_fields = self.display.fields
        own = [pair for pair in query if pair[0] not in ("pin", *display_fields)]
        settings, self.refusals = read(own)
        self.display, display_refusals = link.applied(
            Display(settings), (p for p in query if p[0] in display_fields)
        )
        found = [pin for pin, errors in pins if all(error.key != "no_file" for error in errors)]
        self.pins = tuple(found[: len(LETTERS)])
        pin_refusals = [InputError("in_pin", cause=e) for _, errors in pins for e in errors]
        self.refusals += file_refusals + display_refusals + pin_refusals
        if len(pins) > len(LETTERS):
            self.refusals.append(InputError("many_pins", limit=len(LETTERS)))
        try:
            self._reserve_for_copies(settings)
        except InputError as refusal:
            settings = LECTURE.with_data(FILE, self.file) if settings.uploaded else settings
            self.display, self.pins = self.display.fitted_to(settings), ()
            self.refusals.append(without_tracebacks(refusal))
        # The link's edits can be undone one at a time.
        self.history = [
            replace(settings, edits=settings.edits[:n]) for n in range(len(settings.edits))
        ]

    def query(self) -> link.Query:
        pins = (("pin", link.encode(link.write(pin))) for pin in self.pins)
        return [
            *link.write(self.settings),
            *(link.of_choices(self.used.linked) if self.used and self.settings.uploaded else []),
            *link.changes(self.display, Display(self.settings)),
            *pins,
        ]

    def context(self, say: Language, jobs: Jobs, **options: Any) -> Context:
        return Context(self.settings, say, self.pins, jobs, pair=self.display.pair, **options)

    def scene(self, say: Language, jobs: Jobs, **options: Any) -> Scene:
        context = self.context(say, jobs, **options)
        scene = lab_scene(context, self.display.view)
        offered = offer(context.run, context.sentences, say, self.course)
        return scene | {"undoable": bool(self.history), "offer": offered and asdict(offered)}

    def change(self, new: Settings) -> None:
        """Show new settings. A change to the edited points or to the start can be undone."""
        old = self.settings
        self._reserve_for_copies(new.affordable())
        self.display, self.refusals, self.pending_link = self.display.fitted_to(new), [], []
        self.unreadable = None
        if (new.edits, new.start) != (old.edits, old.start):
            self.history = [*self.history, old][-MAX_UNDO:]

    def _reserve_for_copies(self, settings: Settings) -> None:
        """Reserve the memory that these settings and the pinned runs need for copies of a file."""
        size = size_of_copies((settings, *self.pins))
        if size < self._reserved[0]:
            self._reserved = 0, None
        if size > self._reserved[0]:
            self._reserved = size, self.reserve(size)

    def set(self, name: str, text: str) -> None:
        if name in self.display.fields:
            self.display, self.refusals = self.display.changed(name, text), []
        elif name == "data":
            self.change(
                replace(self.settings, tables=self.course.tables).with_data(text, self.file)
            )
        else:
            self.change(self.settings.changed(name, text))

    def read(self, name: str, content: bytes) -> None:
        try:
            upload = Upload.read(name, content, self.reserve)
        except InputError as refusal:
            self.unreadable = without_tracebacks(refusal)
        else:
            self.receive(upload)

    def receive(self, upload: Upload) -> None:
        """Fit a new file, as a waiting link says if the file has all that the link names."""
        if self.pending_link:
            linked = upload.with_choices(link.choices_in(self.pending_link))
            if linked.mismatch:
                self.pending_link = []
                self.use(upload)
                self.refusals = [InputError("other_file", cause=linked.mismatch)]
                return
            upload = linked
        self.refusals = []  # they were about the link, and this file has moved on from it
        self.use(upload)

    def dismiss(self) -> None:
        """Let go of the refused file."""
        self.upload = self.used

    def use(self, upload: Upload) -> None:
        """Fit an upload as its choices stand. Where that is refused, the run on show stays."""
        pending_link = [pair for pair in self.pending_link if pair[0] not in link.OF_FILES]
        same_table = self.used and upload.table is self.used.table and self.settings.uploaded
        self.upload, self.unreadable = upload, None
        if upload.dataset is None:
            return
        self.used, new = upload, LECTURE.with_data(FILE, upload.dataset)
        if same_table:  # other columns or classes of the same file, descended in the same way
            new = replace(self.settings, file=upload.dataset, start=())
            try:
                new = new.changed("degree", new.text("degree"))
            except InputError:  # these columns do not allow it
                new = replace(new, degree=1)
            new = replace(new, iterations=min(new.iterations, new.max_iterations))
        self.change(new)
        # Let go of the data before it, which may be large.
        self.history, self.jobs = [old for old in self.history if not old.uploaded], Jobs()
        if any(pin.uploaded for pin in self.pins):
            self.pins = tuple(pin for pin in self.pins if not pin.uploaded)
            self.notice = "error.pins_dropped"
        if pending_link:
            self.open(pending_link + link.of_choices(upload.linked))

    def undo(self) -> None:
        """Back to the points and the start as they were. On the same table, the rest stays."""
        if not self.history:
            return
        old, now = self.history[-1], self.settings
        self.history = self.history[:-1]  # a new list, since a snapshot may share the old one
        if old.table is now.table:
            # A feature that has been added since starts at 0.
            known = dict(zip(("", *old.names), old.start, strict=False))
            start = tuple(known.get(name, 0.0) for name in ("", *now.names)) if old.start else ()
            sample = {name: getattr(old, name) for name in ("data", "points", "seed", "edits")}
            undone = replace(now, start=start, **({} if now.table else sample))
            with suppress(InputError):  # a hold-out since then can leave those edits one class
                undone.sample()
                old = link.within_limit(undone, [])[0]
        self.display = self.display.fitted_to(old)

    def pin(self) -> None:
        if self.settings not in self.pins:
            self.pins = (*self.pins, self.settings)[: len(LETTERS)]

    def act(self, action: Action) -> None:
        """Carry out what the viewer did in the player."""
        match action:
            case {"type": "undo"}:
                self.undo()
            case {"type": "offer"}:
                self.change(accepted(self.jobs.for_picture(0, lambda: False).run(self.settings)))
            case {"type": "unpin", "index": index}:
                self.pins = self.pins[:index] + self.pins[index + 1 :]
            case _ if found := setting_for(action, self.settings, self.plotted()):
                self.set(*found)
                if action["type"] == "open":
                    self.set("iterations", str(action["iterations"]))
                    self.set("view", FIRST_VIEW)

    def plotted(self) -> list[int]:
        """The two weights whose path the panels show."""
        return Plane(self.settings, self.display.pair).path_weights
