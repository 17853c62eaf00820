"""Two ways into a sortie that is under way: from a save, and from a moment of a replay."""

from pathlib import Path

from rotorwash.app.play.recall import recall
from rotorwash.app.play.rehearsal import rehearse
from rotorwash.app.play.sortie import Flight
from rotorwash.app.screens.sortie.flying import Flying
from rotorwash.app.screens.sortie.playing import Playing
from rotorwash.app.shell.shell import Shell
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.saves.sortie_files import is_spent
from rotorwash.career.saves.sorties import Opened, open_sortie
from rotorwash.protocol.commands import TakeControls
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording
from rotorwash.records.rewinding import rewound

_GET_READY_S = 3.0
_NOT_LOADED = "The save was not loaded"


def load(shell: Shell, path: Path, at_once: bool = False) -> None:
    """In place of the flight that is under way, if there is one. It opens paused."""
    present = next((each for each in shell.screens if isinstance(each, Flying)), None)
    if present:
        present.saver.finish_writing()

    def make_ready() -> tuple[Opened, bool]:
        opened = open_sortie(path, present.flight.recorder if present else None)
        if not present or opened.assignment.scenario is not present.scenario:
            rehearse(opened.assignment.scenario)
        return opened, is_spent(path.parent, opened.heading, shell.profile)

    def begin(made: tuple[Opened, bool]) -> None:
        opened, is_settled = made
        assignment = opened.assignment._replace(purpose=Purpose()) if is_settled else opened.assignment
        flight, sortie = Flight.resumed(opened.recorder, opened.waiting), opened.heading.sortie
        if present:
            present.needs_saving &= present.saver.sortie != sortie
        sight = present.game.viewing.sight if present else None
        flying = Flying(shell, assignment, flight, sight, "" if is_settled else sortie)
        flying.continues = opened.past.digest
        _go_on(flying, opened.past, present)
        if not flight.finished:
            is_demoted = assignment.purpose != opened.assignment.purpose
            flying.pause("Loaded as practice, since it can no longer count" if is_demoted else "Loaded")

    if at_once:
        shell.attempt(_NOT_LOADED, lambda: begin(make_ready()))
    else:
        shell.wait_for("Loading", _NOT_LOADED, make_ready, begin)


def take_over(shell: Shell, recording: Recording, tick: int, watching: Playing) -> None:
    def make_ready() -> tuple[Flight, Recording]:
        flight = Flight.resumed(rewound(recording, tick), [TakeControls()])
        if flight.finished:
            raise InputError("", "", "The sortie is over by now. Go back to an earlier moment.")
        rehearse(recording.scenario)
        return flight, flight.recorder.recording()

    def begin(made: tuple[Flight, Recording]) -> None:
        flight, past = made
        assignment = Assignment(recording.scenario, recording.seed, flight.frame().readout().realism)
        flying = Flying(shell, assignment, flight, watching.game.viewing.sight)
        flying.ready_in_s = _GET_READY_S
        _go_on(flying, past, watching)

    shell.wait_for("Taking the controls", "The controls cannot be taken", make_ready, begin)


def _go_on(flying: Flying, past: Recording, instead_of: Playing | None) -> None:
    flying.shell.swap(instead_of, flying) if instead_of else flying.shell.push(flying)
    (playback := Playback(past)).seek(past.ticks)
    recall(flying.game.stage, playback, flying.game.viewing.sight)
