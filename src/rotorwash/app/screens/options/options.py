"""The settings."""

from functools import partial

from msgspec.structs import replace

from rotorwash.app.screens.options.controls import ControlsScreen
from rotorwash.app.screens.options.realism import realism_widgets
from rotorwash.app.shell.screen import Screen
from rotorwash.view.menus.controls import Button, Slider, among, switch
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Heading, Widget
from rotorwash.view.preferences import HUD_SIZES, Quality
from rotorwash.view.turntable.motion import Area

_QUALITIES: dict[Quality | None, str] = {None: "Automatic", **{each: each.capitalize() for each in Quality}}
_UNITS = {False: "Knots and feet", True: "Metric"}
_SIZES = ((1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
_VOLUMES = {
    "master": "All sound",
    "aircraft": "Rotors and engines",
    "battle": "Battle",
    "cockpit": "Tones and radio",
}


class Options(Screen):
    exhibit_area = Area(0.45, 0.98, 0.08, 0.42)

    def page(self) -> Page:
        shell, preferences = self.shell, self.shell.settings.preferences
        prefer, (least, most) = shell.change_preferences, HUD_SIZES
        picture = (
            Button("Controls", self.opens(ControlsScreen), "keys, mouse, gamepad, sticks"),
            Heading("Picture"),
            *self._window_widgets(),
            among("Quality", preferences.quality, _QUALITIES, lambda each: prefer(quality=each)),
            among("Units", preferences.metric, _UNITS, lambda each: prefer(metric=each)),
            Slider(
                "HUD size",
                (preferences.hud_size - least) / (most - least),
                lambda share: prefer(hud_size=round(least + share * (most - least), 2)),
                f"{preferences.hud_size:.0%}",
                round(20 * (most - least)),
            ),
            switch(
                "Colour-blind aid",
                preferences.colour_blind,
                lambda is_on: prefer(colour_blind=is_on),
                "Green turns blue, and red lighter. Shapes and marks always tell them apart too.",
            ),
            Slider(
                "Cockpit shake",
                preferences.shake,
                lambda share: prefer(shake=share),
                note="How much hits and buffet move the view. At 0% it is perfectly still.",
            ),
            Heading("Sound"),
            *(
                Slider(label, getattr(preferences.volumes, name), partial(self._set_volume, name))
                for name, label in _VOLUMES.items()
            ),
        )
        realism = realism_widgets(shell.settings.realism, lambda each: shell.change_settings(realism=each))
        columns = Column(picture, 440), Column((Heading("Realism of new sorties"), *realism), 0)
        return Page("Rotorwash", "Settings", columns, ("{left}{right} Change", "{pause} Back"))

    def _window_widgets(self) -> list[Widget]:
        window, (width, height) = self.shell.settings.window, self.shell.display.screen_size
        fitting = [each for each in _SIZES if not width or (each[0] <= width and each[1] <= height)]
        sizes = {each: f"{each[0]} × {each[1]}" for each in sorted({*fitting, _SIZES[0], window.size})}

        def change(**changes: object) -> None:
            self.shell.change_settings(window=replace(window, **changes))

        return [
            switch("Full screen", window.full_screen, lambda is_on: change(full_screen=is_on)),
            among("Window size", window.size, sizes, lambda size: change(width=size[0], height=size[1])),
        ]

    def _set_volume(self, name: str, share: float) -> None:
        self.shell.change_preferences(
            volumes=replace(self.shell.settings.preferences.volumes, **{name: share})
        )
