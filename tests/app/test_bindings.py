"""The usual bindings, what they are called, and the file that changes them."""

from pathlib import Path

import pytest

from rotorwash import InputError
from rotorwash.app.controls.axes import Duty
from rotorwash.app.controls.bindings import BINDINGS, DIGITS, MEANINGS, Action
from rotorwash.app.controls.file import controls_path, load_controls, save_controls
from rotorwash.app.controls.kits import Controls, usual_kit
from rotorwash.app.controls.names import key_names, name_of
from rotorwash.app.summaries.cards import KEYS
from rotorwash.protocol.commands import Key
from rotorwash.view.advice.coaching import Prompt

MANUAL = (Path(__file__).parents[2] / "docs" / "controls.md").read_text("utf-8")


def test_every_meaning_has_a_key_that_the_game_and_the_manual_list():
    assert {*BINDINGS.values()} == {*MEANINGS}
    listed = "".join(line for leaf in KEYS.leaves for line in leaf.keys)
    for meaning in MEANINGS:
        assert f"{{{meaning}" in listed or meaning in DIGITS[1:-1]
        assert f"`{key_names()[meaning]}`" in MANUAL.replace("`` ` ``", "```")
        assert f"`{meaning}`" in MANUAL or meaning in DIGITS[1:-1]


@pytest.mark.parametrize("kind", ["keyboard", "gamepad", "stick"])
def test_the_usual_buttons_can_all_be_bound_and_each_has_a_name_of_its_own(kind):
    kit = usual_kit(kind)
    assert {*kit.buttons} <= {*kit.bindable}
    assert len({name_of(kit, each) for each in kit.bindable}) == len(kit.bindable)


def test_prompts_name_the_keys_of_the_players_own_keyboard_or_the_gamepad_in_hand():
    french = key_names(lambda position: {"w": "z", "a": "q", "q": "a", "z": "w"}.get(position, position))
    assert Prompt.HOVER.format_map(french).startswith("Tap ZQSD")
    pad = key_names(in_hand=usual_kit("gamepad"))
    assert (
        "{confirm} {pause} {fire} {work} {lever_up} {nose_up} {quit}".format_map(pad)
        == "A B RT LB+A LS↑ RS↓ F10"
    )


def test_controls_come_back_as_they_were_saved_and_the_file_holds_only_the_changes(home):
    controls = Controls()
    controls.keyboard.bind("space", Action.FIRE)
    controls.keyboard.bind("s", Key.NOSE_DOWN, swap=True)
    controls.gamepad.bind("lb+a", Action.SENSOR)
    controls.gamepad.axes.clear()
    controls.bind_axis(controls.seat('Zoë\'s "stick"', "03ab", "usb-1", 4), Duty.PEDALS, 1, inverted=True)
    save_controls(controls)
    back = load_controls()
    for saved, loaded in zip(
        *((each.keyboard, each.mouse, each.gamepad, *each.sticks) for each in (controls, back)), strict=True
    ):
        assert vars(loaded) == vars(saved) | {"places": loaded.places}
    assert "bank_left" not in controls_path().read_text("utf-8")


def test_the_manuals_example_typed_on_windows_takes_a_key_from_what_had_it(home):
    example = MANUAL.split("```toml\n")[1].partition("```")[0].replace('"space"', '" Space"')
    controls_path().write_text(example.replace("\n", "\r\n"), "utf-16")
    keyboard = load_controls().keyboard
    assert (keyboard.buttons_for(Action.FIRE), keyboard.buttons["c"]) == (["space"], Action.CENTRE_TRIM)
    assert keyboard.buttons_for(Action.SWAP_CAMERA) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[keys]\nfyre = "x"', "line 3, keys.fyre: there is no such action.*'fire'"),
        ('[keys]\nfire = "spcae"', "line 3, keys.fire: 'spcae' is nothing on a keyboard.*'space'"),
        ('[keys]\nfire = "Escape"', "always pauses"),
        ('[keys]\nfire = "x"\nwork = "x"', "line 4, keys.work: 'x' is already given to fire"),
        ("[gamepad.axes]\npitch = { axis = 0 }", "must be at least 1"),
        ("[gamepad.axes]\npitch = { axis = 1 }\nroll = { axis = 1 }", "axis 1 is already given to pitch"),
    ],
)
def test_a_fault_in_the_file_is_given_with_its_line(home, text, cause):
    controls_path().write_text(f"format = 1\n{text}\n")
    with pytest.raises(InputError, match=cause):
        load_controls()
