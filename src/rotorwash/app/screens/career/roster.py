"""The flight's pilots with their records, the memorial, and a logbook."""

import datetime
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rotorwash.app.screens.career.walled import Walled
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import pilot_records
from rotorwash.career.profile import Pilot, Profile
from rotorwash.career.roster import closed
from rotorwash.readings import clock
from rotorwash.view.drawing.palette import CAUTION, MUTED, WHITE
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.records import TableRow
from rotorwash.view.menus.widgets import Gap, Heading, Text, Widget

_LOGBOOK = ("Date", "Mission", "For", "Aircraft", "Result", "In the air", "Kills", "Rescued", "Loads")
_SHARES = (0.1, 0.27, 0.1, 0.09, 0.14, -0.08, -0.06, -0.09, -0.07)


class _Pilots(Walled):
    """A list, beside the record of whoever last had the cursor."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shown = 0

    @property
    def profile(self) -> Profile:
        assert self.shell.profile
        return self.shell.profile

    def shown(self, pilots: Sequence[Pilot]) -> Pilot:
        """The list must begin at the column's second row."""
        if (at := self.cursor.at) and at[0] == 0 and 1 <= at[1] <= len(pilots):
            self._shown = at[1] - 1
        return pilots[self._shown]

    def line(self, pilot: Pilot, role: str) -> Button:
        return Button(
            pilot.name,
            lambda: self.shell.push(Logbook(self.shell, pilot)),
            pilot_records.STATUS_WORDS[pilot.status],
            f"{pilot.rank} · {pilot.callsign}{role and f' · {role}'}",
            CAUTION if pilot.status == "MISSING" else MUTED,
            pilot_records.face(pilot),
            note="Opens the logbook.",
        )


class Roster(_Pilots):
    def page(self) -> Page:
        profile = self.profile
        pilot = self.shown((profile.pilot, *profile.wingmen))
        is_wingman, fallen = pilot is not profile.pilot, len(profile.memorial)
        names = (
            Heading("In the order that they fly"),
            self.line(profile.pilot, "you"),
            *(self.line(each, each.skill) for each in profile.wingmen),
            Heading("Those who have left"),
            Button(
                "Memorial",
                self.opens(Memorial) if fallen else None,
                str(fallen or ""),
                note="The killed, the missing and the retired." if fallen else "Nobody has been lost.",
            ),
        )
        record = (*pilot_records.record_widgets(pilot, is_wingman), Gap(6), *self._orders(pilot, is_wingman))
        honours = (
            *pilot_records.honour_widgets(pilot),
            *(() if is_wingman else pilot_records.unearned_widgets(pilot)),
        )
        return Page(
            "Career", "Roster", (Column(names, 290), Column(record, 0), Column(honours, 0)), is_tall=True
        )

    def _orders(self, pilot: Pilot, is_wingman: bool) -> Iterator[Widget]:
        can_fly = pilot.status == "ACTIVE"
        if is_wingman:
            can_move = can_fly and pilot is not self.profile.wingmen[0]
            note = "A mission with fewer than four wingmen takes them from the top."
            yield Button("Move to the top", partial(self._put_first, pilot) if can_move else None, note=note)
        note = "For good. A replacement joins." if can_fly else "Not while there is hope of a rescue."
        yield Button("Retire", partial(ask_to_retire, self.shell, pilot) if can_fly else None, note=note)

    def _put_first(self, pilot: Pilot) -> None:
        others = (each for each in self.profile.wingmen if each.id != pilot.id)
        if self.shell.keep_profile(replace(self.profile, wingmen=(pilot, *others))):
            self._shown = 1


class Memorial(_Pilots):
    def page(self) -> Page:
        gone = self.profile.memorial[::-1]
        pilot = self.shown(gone)
        names = (Heading("The latest first"), *(self.line(each, "") for each in gone))
        record, honours = (
            (*pilot_records.record_widgets(pilot, False), Gap(6)),
            tuple(pilot_records.honour_widgets(pilot)),
        )
        columns = Column(names, 290), Column(record, 0), Column(honours, 0)
        return Page("Their names are never given again", "Memorial", columns, accent=MUTED, is_tall=True)


class Logbook(Walled):
    def __init__(self, shell: Shell, pilot: Pilot) -> None:
        super().__init__(shell)
        rows: list[Widget] = [TableRow(_LOGBOOK, _SHARES, MUTED)]
        for each in reversed(pilot.logbook):
            done = each.totals
            what = (each.date, each.mission, each.kind.capitalize(), each.aircraft, each.result)
            counts = (str(count or "–") for count in (done.kills, done.rescued, done.loads))
            rows.append(
                TableRow((*what, clock(done.seconds), *counts), _SHARES, WHITE if done.successes else CAUTION)
            )
        if earlier := pilot.totals.sorties - len(pilot.logbook):
            rows += Gap(), Text(f"Sorties in earlier logbooks: {earlier:,}.", MUTED)
        elif not pilot.logbook:
            rows += Gap(), Text("Every lesson, quick mission and campaign sortie is entered here.", MUTED)
        column = Column((pilot_records.nameplate(pilot, 90), *rows, Gap()), 0)
        self._page = Page("Career", "Logbook", [column], ("{pause} Back",), is_tall=True)

    def page(self) -> Page:
        return self._page


def ask_to_retire(shell: Shell, pilot: Pilot) -> None:
    """One of the open profile's."""
    profile = shell.profile
    assert profile
    after = closed(profile, pilot.id, "RETIRED", f"Retired on {datetime.date.today().isoformat()}")
    heir = f"{after.pilot.name} takes over the flight as your pilot, and a" if pilot is profile.pilot else "A"
    words = f"{pilot.name} goes to the memorial, and never flies again. {heir} replacement joins the roster."
    shell.push(Question(shell, f"Retire {pilot.name}?", words, "Retire", lambda: shell.keep_profile(after)))
