"""The settings."""

from functools import partial

from msgspec.structs import replace

from rotorwash.app.menus.realism import realism_widgets
from rotorwash.app.menus.screen import Screen
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Heading, Slider, among
from rotorwash.view.preferences import Quality

_QUALITIES: dict[Quality | None, str] = {None: "Automatic", **{each: each.capitalize() for each in Quality}}
_UNITS = {False: "Knots and feet", True: "Metric"}
_VOLUMES = {
    "master": "All sound",
    "aircraft": "Rotors and engines",
    "battle": "Battle",
    "cockpit": "Tones and radio",
}


class Options(Screen):
    def page(self) -> Page:
        shell, preferences = self.shell, self.shell.settings.preferences
        prefer = shell.change_preferences
        picture = (
            Heading("Picture"),
            among("Quality", preferences.quality, _QUALITIES, lambda each: prefer(quality=each)),
            among("Units", preferences.metric, _UNITS, lambda each: prefer(metric=each)),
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
        columns = Column(picture, 440), Column((Heading("Realism of new sorties"), *realism), 440)
        return Page("Rotorwash", "Settings", columns, ("{left}{right} Change", "{pause} Back"))

    def _set_volume(self, name: str, share: float) -> None:
        self.shell.change_preferences(
            volumes=replace(self.shell.settings.preferences.volumes, **{name: share})
        )
