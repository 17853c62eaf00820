"""A new pilot. All is filled in beforehand, so that one press will do."""

import random

from rotorwash.app.screens.career.walled import Walled
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.career.profile import LONGEST_CALLSIGN, LONGEST_NAME
from rotorwash.career.ranks import GRADES
from rotorwash.career.roster import FIRST_RANK, new_identity, new_profile
from rotorwash.view.drawing.palette import MUTED
from rotorwash.view.menus.controls import Button, Field
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.records import Gallery, Nameplate, portrait_art
from rotorwash.view.menus.widgets import Gap, Heading, Text
from rotorwash.view.regalia.sitters import SITTERS, asset_of

_FACES = tuple(SITTERS)
_NAME_ROW = (0, 1)


class NewPilot(Walled):
    """Enlisting closes it, and `instead_of` too."""

    def __init__(self, shell: Shell, instead_of: Screen | None = None) -> None:
        super().__init__(shell)
        self._instead_of, self._luck = instead_of, random.Random()
        self._who = self._suggested = new_identity(self._luck)
        self._pictures = tuple(portrait_art(asset_of(each)) for each in _FACES)

    def page(self) -> Page:
        who, typing = self._who, "Type your own, or keep this one."
        is_named = bool(who.name.strip() and who.callsign.strip())
        art = portrait_art(asset_of(who.portrait_id), is_large=True)
        form = (
            Nameplate(art, GRADES[FIRST_RANK].title, who.name, f"“{who.callsign}”", side=160),
            Field("Name", who.name, lambda text: self._write("name", text), LONGEST_NAME, note=typing),
            Field(
                "Callsign",
                who.callsign,
                lambda text: self._write("callsign", text),
                LONGEST_CALLSIGN,
                note=typing,
            ),
            Button("Suggest another name", self._suggest),
            Gap(6),
            Button(
                "Enlist",
                self._enlist if is_named else None,
                is_main=True,
                note="" if is_named else "A pilot needs a name and a callsign.",
            ),
            Gap(6),
            Text(
                "Four wingmen will join you. They learn as they fly, and can be lost in a campaign.",
                MUTED,
                15,
            ),
            Gap(6),
        )
        note = "Left and right go through the portraits."
        gallery = Gallery(
            "Portrait",
            self._pictures,
            _FACES.index(who.portrait_id),
            self._sit,
            abreast=7,
            cell=82,
            note=note,
        )
        columns = Column(form, 400), Column((Heading("Portrait"), gallery, Gap(6)), 0)
        return Page(f"{self.shell.edition.upper()} edition", "New pilot", columns, is_tall=True)

    def type(self, letter: str) -> bool:
        """Whoever just starts typing means the name."""
        if letter.isalpha() and not self.field():
            self.cursor.at = _NAME_ROW
        return super().type(letter)

    def _write(self, field: str, text: str) -> None:
        """The first key replaces a suggestion, as it would if that were selected."""
        was, suggested = getattr(self._who, field), getattr(self._suggested, field)
        if was == suggested and was in (text[:-1], text + was[-1:]):
            text = text[len(was) :]
        self._who, self._suggested = (
            self._who._replace(**{field: text}),
            self._suggested._replace(**{field: ""}),
        )

    def _suggest(self) -> None:
        self._who = self._suggested = new_identity(self._luck, portrait_id=self._who.portrait_id)

    def _sit(self, number: int) -> None:
        was, self._who = self._who, self._who._replace(portrait_id=_FACES[number])
        if (
            was.name == self._suggested.name
            and SITTERS[was.portrait_id].is_woman != SITTERS[_FACES[number]].is_woman
        ):
            name = new_identity(self._luck, portrait_id=_FACES[number]).name
            self._who, self._suggested = self._who._replace(name=name), self._suggested._replace(name=name)

    def _enlist(self) -> None:
        if self.shell.keep_profile(new_profile(self._who)):
            self.shell.swap(self._instead_of or self)
