"""Opens the game's window. It imports little, so that the window is up while the rest of the game loads."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from rotorwash.view.display import Display
from rotorwash.view.splash import splash

if TYPE_CHECKING:
    from rotorwash.app.shell.screen import Screen
    from rotorwash.app.shell.shell import Shell
    from rotorwash.career.assignment import Assignment, Edition
    from rotorwash.records.recording import Recording

_log = logging.getLogger("rotorwash.game")

Say = Callable[[str], None]


def play(edition: "Edition | None", say: Say) -> None:
    """From the title screen. These return when the player quits, and `say` where flights were kept."""

    def first(shell: "Shell") -> "Screen":
        from rotorwash.app.screens.title import Title

        return Title(shell)

    _open(first, say, edition=edition)


def fly(assignment: "Assignment", view: "Edition | None", say: Say) -> None:
    from rotorwash.app.screens.planning.briefing import Briefing

    _open(lambda shell: Briefing(shell, assignment), say, view=view)


def watch(recording: "Recording", view: "Edition | None", say: Say) -> None:
    from rotorwash.app.screens.sortie.watching import Watching

    _open(lambda shell: Watching(shell, recording), say, view=view, warm_up=False)


def _open(
    first: Callable[["Shell"], "Screen"],
    say: Say,
    *,
    edition: "Edition | None" = None,
    view: "Edition | None" = None,
    warm_up: bool = True,
) -> None:
    with Display() as display:
        with splash(display):
            _log.debug("first frame")
            from rotorwash.app.loop import open_shell, run_game
        run_game(open_shell(display, first, say, edition, view), warm_up=warm_up)
