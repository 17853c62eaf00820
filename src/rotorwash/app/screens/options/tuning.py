"""One control's axis: which it is, how it is shaped, and a live picture of both."""

from functools import partial

from msgspec.structs import replace

from rotorwash.app.controls.axes import MOST_DEAD_ZONE, MOST_OFF_CENTRE, Axis, Duty
from rotorwash.app.controls.kits import Kit
from rotorwash.app.controls.labels import DUTIES
from rotorwash.app.controls.names import UNBOUND, axis_name
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.base.scalar import within
from rotorwash.view.drawing.palette import MUTED, SETTING
from rotorwash.view.menus.controls import Button, Slider, switch
from rotorwash.view.menus.curve import curve_picture
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Heading, Text, Widget
from rotorwash.view.turntable.motion import Area

_MOVED = 0.45
_CURVE_POINTS = 101


class Tuning(Screen):
    exhibit_area = Area(0.02, 0.38, 0.08, 0.33)

    def __init__(self, shell: Shell, kit: Kit, duty: Duty) -> None:
        super().__init__(shell)
        self._kit, self._duty = kit, duty

    def page(self) -> Page:
        kit, axis = self._kit, self._kit.axes.get(self._duty)
        is_here = kit.places is not None
        which = Button(
            "Axis",
            (lambda: self.shell.push(_Finding(self.shell, kit, self._duty))) if is_here else None,
            axis_name(kit, axis.axis) if axis else UNBOUND,
            colour=SETTING if axis else MUTED,
            note="Choose it by moving it." if is_here else "Plug it in to change this.",
        )
        columns = [Column((which, *(self._settings(axis) if axis else ())), 400)]
        if axis:
            place = kit.place_of(axis)
            curve = tuple(
                axis.shaped(2.0 * step / (_CURVE_POINTS - 1) - 1.0) for step in range(_CURVE_POINTS)
            )
            now = None if place is None else (round(place, 2), axis.shaped(place))
            columns.append(Column((curve_picture(curve, axis.centre, now),), 0))
        hints = ("{left}{right} Change", "{confirm} Choose", "{pause} Back")
        return Page(self.shell.controls.title_of(kit), DUTIES[self._duty][0], columns, hints)

    def hear(self, kit: Kit, button: str) -> bool:
        """A gamepad's left stick is being tried here, and must not work the sliders."""
        return button.startswith("ls_")

    def _settings(self, axis: Axis) -> list[Widget]:
        place = self._kit.place_of(axis)
        return [
            Heading("Shape"),
            switch("Inverted", axis.inverted, lambda is_on: self._change(inverted=is_on)),
            Slider(
                "Dead zone",
                axis.dead_zone / MOST_DEAD_ZONE,
                lambda share: self._change(dead_zone=round(share * MOST_DEAD_ZONE, 2)),
                f"{axis.dead_zone:.0%}",
                25,
                note="The travel round the centre that does nothing.",
            ),
            Slider(
                "Curve",
                axis.curve,
                lambda share: self._change(curve=share),
                steps=20,
                note="More is gentler near the centre.",
            ),
            Heading("Centre"),
            Button(
                "Recentre",
                None if place is None or self._kit.kind == "mouse" else self._recentre,
                f"{axis.centre:+.0%}",
                note="Let go of it first. Where it rests becomes its centre.",
            ),
            Button("Forget the centre", partial(self._change, centre=0.0) if axis.centre else None),
            Gap(),
            Button("Use no axis", self._unbind),
        ]

    def _recentre(self) -> None:
        place = self._kit.place_of(self._kit.axes[self._duty]) or 0.0
        self._change(centre=round(within(place, MOST_OFF_CENTRE), 3))

    def _change(self, **changes: object) -> None:
        self._kit.axes[self._duty] = replace(self._kit.axes[self._duty], **changes)
        self.shell.keep_controls()

    def _unbind(self) -> None:
        del self._kit.axes[self._duty]
        self.shell.keep_controls()


class _Finding(Screen):
    """It takes the axis that moves from where it rested, and so never one that only stands off centre."""

    def __init__(self, shell: Shell, kit: Kit, duty: Duty) -> None:
        super().__init__(shell)
        self._kit, self._duty = kit, duty
        self._rest: tuple[float, ...] = ()

    def page(self) -> Page:
        name, how = DUTIES[self._duty]
        widgets = (Gap(), Text("Move the axis that you want.", SETTING, 22), Text(how, MUTED), Gap())
        return Page(
            self.shell.controls.title_of(self._kit), name, [Column(widgets, 620, "centre")], ("{pause} Back",)
        )

    def advance(self, elapsed_s: float) -> None:
        kit, places = self._kit, self._kit.places or ()
        # SDL reads exactly 0 for every axis until a device first reports, and then they jump to their rests.
        if len(places) != len(self._rest) or (kit.kind == "stick" and not any(self._rest)):
            self._rest = places
        moves = [now - rest for now, rest in zip(places, self._rest, strict=True)]
        if abs(most := max(moves, key=abs, default=0.0)) > _MOVED:
            lost = self.shell.controls.bind_axis(kit, self._duty, moves.index(most) + 1, most < 0.0)
            self.back()
            self.shell.keep_controls()
            for duty in lost:
                self.shell.announce(f"{DUTIES[duty][0]} had that axis, and now has none")
