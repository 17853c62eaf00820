"""The player's settings, which are kept as `settings.toml` in their own folder."""

from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec import Meta

from rotorwash.base import folders
from rotorwash.base.files import write_file
from rotorwash.career.assignment import Edition
from rotorwash.content.document import read_preferences
from rotorwash.content.schema import Spec, SpecReader
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.view.preferences import DEFAULTS, Preferences

FORMAT = 1


class Window(Spec, frozen=True, kw_only=True):
    full_screen: bool = False
    width: Annotated[int, Meta(ge=320, le=7680)] = 1280
    height: Annotated[int, Meta(ge=200, le=4320)] = 720

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


class Settings(Spec, frozen=True, kw_only=True):
    format: int = FORMAT
    edition: Edition = "3d"
    realism: Annotated[int, Meta(ge=0, le=int(~Realism(0)))] = int(PRESETS["standard"])
    """A sum of `Realism` flags."""
    preferences: Preferences = DEFAULTS
    window: Window = Window()


def settings_path() -> Path:
    return folders.home() / "settings.toml"


def load_settings() -> Settings:
    document = read_preferences(settings_path(), FORMAT)
    return SpecReader(document).read(Settings, document.data)


def save_settings(settings: Settings) -> None:
    write_file(settings_path(), tomli_w.dumps(_without_none(msgspec.to_builtins(settings))))


def _without_none(table: dict[str, object]) -> dict[str, object]:
    """TOML has no way to write it, and a key that is left out means the same."""
    return {
        key: _without_none(value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value is not None
    }
