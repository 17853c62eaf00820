"""The screens that list every recorded sortie, and watch, verify, keep or delete one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rotorwash.app.screens.files.listing import WIDTH, Listing, ask_to_delete
from rotorwash.app.screens.sortie.watching import Watching
from rotorwash.app.shell import archive
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import capitalised, one_line, when
from rotorwash.base.errors import InputError
from rotorwash.base.units import TICK_S
from rotorwash.career.saves.sortie_files import autosaves_in
from rotorwash.career.saves.sorties import open_sortie, read_heading
from rotorwash.career.saves.store import SUFFIX, delete_file
from rotorwash.career.settle import RESULTS
from rotorwash.readings import clock
from rotorwash.records.recording import Recording
from rotorwash.records.rwr import Label, read_label, read_recording
from rotorwash.records.verify import Difference, first_difference, other_physics
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, WARNING
from rotorwash.view.menus.controls import Button, switch
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget

_COLOURS = {"success": MOTION, "failure": WARNING, "unfinished": MUTED}
_NOT_PLAYED = "It cannot be played"


class Replays(Listing):
    def enter(self) -> None:
        self._was_writing = self.shell.archive.is_writing
        super().enter()

    def advance(self, elapsed_s: float) -> None:
        if self._was_writing and not self.shell.archive.is_writing:
            self.enter()
        super().advance(elapsed_s)

    def paths(self) -> Sequence[Path]:
        return [*autosaves_in(self.shell.saves), *archive.recordings()]

    def row_for(self, path: Path) -> Button | None:
        if path.suffix == SUFFIX:
            return self._interrupted(path)
        label = read_label(path)
        result, colour = RESULTS[label.outcome], _COLOURS[label.outcome]
        detail = [clock(label.ticks * TICK_S), when(archive.time_of(path)), *["Kept"] * archive.is_kept(path)]
        return Button(
            one_line(label.title),
            lambda: self.shell.push(_Replay(self.shell, path, label)),
            result,
            " · ".join(detail),
            colour,
            note=f"{one_line(label.aircraft).upper()}. {_sentence(label.reason)}",
        )

    def open_damaged(self, path: Path, error: InputError) -> None:
        delete = delete_file if path.suffix == SUFFIX else archive.forget
        ask_to_delete(self, "recording", partial(delete, path), f"{error}\n\n")

    def page(self) -> Page:
        none = Gap(), Text("There are none yet. Every sortie that you fly is recorded.", MUTED), Gap()
        return Page("Watch, or take the controls", "Replays", [Column(self.rows or none, WIDTH)])

    def _interrupted(self, path: Path) -> Button | None:
        """A game that was killed has left only its autosave."""
        heading, shell = read_heading(path), self.shell
        if heading.occasion != "timer":
            return None
        return Button(
            one_line(heading.title),
            partial(
                shell.wait_for,
                "Opening",
                _NOT_PLAYED,
                lambda: open_sortie(path).recorder.recording(),
                partial(_watch, shell),
            ),
            "Interrupted",
            f"{clock(heading.tick * TICK_S)} · {when(heading.saved_s)}",
            CAUTION,
            note="The flight up to its last autosave.",
        )


class _Replay(Screen):
    def __init__(self, shell: Shell, path: Path, label: Label) -> None:
        super().__init__(shell)
        self._path, self._label = path, label
        self._is_kept, self._when = archive.is_kept(path), when(archive.time_of(path))
        versions = other_physics(label.physics_version)
        words = f"It was recorded with {versions}. It plays, but cannot be verified or taken over."
        self._finding = Text(words, CAUTION, 15) if versions else None

    def page(self) -> Page:
        shell, label, read = self.shell, self._label, partial(read_recording, self._path)
        watch = partial(shell.wait_for, "Opening", _NOT_PLAYED, read, partial(_watch, shell))
        verify = partial(shell.wait_for, "Verifying", "It cannot be verified", self._rerun, self._tell)
        keeping = f"Of those that are not kept, only the latest {archive.KEPT} stay."
        widgets: list[Widget] = [
            Button("Watch", watch, is_main=True, note="You can take the controls at any moment."),
            Button("Verify", verify, note="Flies its commands again, and compares every result."),
            *(
                [switch("Keep for good", self._is_kept, self._keep, keeping)]
                if archive.may_expire(self._path)
                else []
            ),
            Button("Delete", lambda: ask_to_delete(self, "recording", partial(archive.forget, self._path))),
            Heading("The sortie"),
            Fact("Result", RESULTS[label.outcome], _COLOURS[label.outcome]),
            Fact("Aircraft", one_line(label.aircraft).upper()),
            Fact("Begun by", "The AI" if label.ai_pilot else "A player"),
            Fact("Length", clock(label.ticks * TICK_S)),
            Fact("Flown", self._when),
            Gap(),
            *([Text(_sentence(label.reason), MUTED, 15), Gap()] if label.reason else []),
            *([self._finding, Gap()] if self._finding else []),
        ]
        return Page("Replay", one_line(label.title), [Column(widgets, WIDTH)])

    def _keep(self, is_kept: bool) -> None:
        if self.shell.attempt("It was not changed", partial(archive.keep, self._path, is_kept)):
            self._is_kept = is_kept

    def _rerun(self) -> Difference | None:
        return first_difference(read_recording(self._path))

    def _tell(self, difference: Difference | None) -> None:
        if not difference:
            self._finding = Text("Verified: flown again, it is the same in every bit.", MOTION, 15)
        else:
            at = "" if difference.tick is None else f" at {clock(difference.tick * TICK_S)}"
            self._finding = Text(f"Not verified{at}: {one_line(difference.cause)}.", WARNING, 15)


def _watch(shell: Shell, recording: Recording) -> None:
    shell.push(Watching(shell, recording))


def _sentence(reason: str) -> str:
    return f"{capitalised(one_line(reason))}." if reason else ""
