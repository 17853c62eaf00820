"""The controls as `controls.toml`, in the player's own folder. It holds only what differs from the usual."""

from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec import Meta

from rotorwash.app.controls.axes import Axis, Duty
from rotorwash.app.controls.bindings import MEANINGS, Meaning
from rotorwash.app.controls.kits import Controls, Kit, usual_kit
from rotorwash.base import folders
from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.files import write_file
from rotorwash.content.document import KeyPath, read_preferences
from rotorwash.content.schema import Name, Spec, SpecReader

FORMAT = 1
MOST_STICKS = 64

_Buttons = dict[str, tuple[Name, ...]]
_Id = Annotated[str, Meta(max_length=400)]
_MEANINGS = {str(each): each for each in MEANINGS}
_DUTIES = {str(each): each for each in Duty}


class _Device(Spec, frozen=True, kw_only=True):
    buttons: _Buttons | None = None
    axes: dict[str, Axis] | None = None
    """If it is given, these are all of them."""


class _Stick(_Device, frozen=True, kw_only=True):
    name: Name
    model: _Id
    mark: _Id = ""


class _File(Spec, frozen=True, kw_only=True):
    format: int
    keys: _Buttons | None = None
    mouse: _Device = _Device()
    gamepad: _Device = _Device()
    sticks: Annotated[tuple[_Stick, ...], Meta(max_length=MOST_STICKS)] = ()


def controls_path() -> Path:
    return folders.home() / "controls.toml"


def load_controls() -> Controls:
    controls, document = Controls(), read_preferences(controls_path(), FORMAT)
    reader = SpecReader(document)
    file = reader.read(_File, document.data)
    _read_buttons(reader, controls.keyboard, file.keys or {}, ("keys",))
    devices: list[tuple[Kit, _Device, KeyPath]] = [
        (controls.mouse, file.mouse, ("mouse",)),
        (controls.gamepad, file.gamepad, ("gamepad",)),
    ]
    for index, stick in enumerate(file.sticks):
        controls.sticks.append(Kit("stick", stick.name, model=stick.model, mark=stick.mark))
        devices.append((controls.sticks[-1], stick, ("sticks", index)))
    for kit, device, place in devices:
        _read_buttons(reader, kit, device.buttons or {}, (*place, "buttons"))
        if device.axes is not None:
            _read_axes(reader, kit, device.axes, (*place, "axes"))
    reader.raise_faults()
    return controls


def save_controls(controls: Controls) -> None:
    sticks = [
        {"name": kit.name, "model": kit.model, "mark": kit.mark, **_changes(kit, Kit("stick", ""))}
        for kit in controls.sticks[-MOST_STICKS:]
    ]
    tables = {
        "keys": _changes(controls.keyboard, usual_kit("keyboard")).get("buttons"),
        "mouse": _changes(controls.mouse, usual_kit("mouse")),
        "gamepad": _changes(controls.gamepad, usual_kit("gamepad")),
        "sticks": sticks,
    }
    written = {"format": FORMAT} | {name: table for name, table in tables.items() if table}
    write_file(controls_path(), tomli_w.dumps(written))


def _changes(kit: Kit, usual: Kit) -> dict[str, object]:
    buttons = {
        str(meaning): names[0] if len(names) == 1 else names
        for meaning in MEANINGS
        if (names := kit.buttons_for(meaning)) != usual.buttons_for(meaning)
    }
    changes: dict[str, object] = {"buttons": buttons} if buttons else {}
    return changes | ({"axes": msgspec.to_builtins(kit.axes)} if kit.axes != usual.axes else {})


def _as_word(text: str) -> str:
    return "+".join("_".join(part.split()) for part in text.casefold().split("+"))


def _read_buttons(reader: SpecReader, kit: Kit, table: _Buttons, path: KeyPath) -> None:
    """A button that the file gives to one thing is taken from whatever has it by default."""
    given: dict[str, Meaning] = {}
    for word, names in table.items():
        if not (meaning := _MEANINGS.get(_as_word(word))):
            reader.refuse((*path, word), f"there is no such action{suggestion(word, _MEANINGS)}")
            continue
        kit.unbind(meaning)
        for name in map(_as_word, names):
            if name in ("escape", "esc", "start"):
                reader.refuse((*path, word), f"{quoted(name)} always pauses, and cannot be bound")
            elif name not in kit.bindable:
                cause = f"{quoted(name)} is nothing on a {kit.kind} that can be bound"
                reader.refuse((*path, word), cause + suggestion(name, kit.bindable))
            elif given.setdefault(name, meaning) is not meaning:
                reader.refuse((*path, word), f"{quoted(name)} is already given to {given[name]}")
    kit.buttons = {name: each for name, each in kit.buttons.items() if name not in given} | given


def _read_axes(reader: SpecReader, kit: Kit, table: dict[str, Axis], path: KeyPath) -> None:
    kit.axes = {}
    for word, axis in table.items():
        if not (duty := _DUTIES.get(_as_word(word))):
            reader.refuse((*path, word), f"there is no such control{suggestion(word, _DUTIES)}")
        elif users := [each for each, other in kit.axes.items() if other.axis == axis.axis]:
            reader.refuse((*path, word), f"axis {axis.axis} is already given to {users[0]}")
        else:
            kit.axes[duty] = axis
