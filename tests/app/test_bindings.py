from pathlib import Path

from rotorwash.app.bindings import BINDINGS, DIGITS, IN_BATTLE, Action, key_names
from rotorwash.app.cards import KEYS
from rotorwash.protocol.commands import Key
from rotorwash.view.hud.coaching import Prompt

MANUAL = Path(__file__).parents[2] / "docs" / "playing.md"


def test_every_meaning_has_a_key_that_the_game_and_the_manual_list():
    assert {*BINDINGS.values(), *IN_BATTLE.values()} == {*Key, *Action}
    listed = "".join(line for leaf in KEYS.leaves for line in leaf.keys)
    for meaning, name in key_names().items():
        assert f"{{{meaning}}}" in listed or meaning in DIGITS[1:-1]
        assert f"`{name}`" in MANUAL.read_text("utf-8")


def test_prompts_name_the_keys_of_the_players_own_keyboard():
    french = key_names(lambda position: {"w": "z", "a": "q", "q": "a", "z": "w"}.get(position, position))
    prompts = {prompt: prompt.format_map(french) for prompt in Prompt}
    assert prompts[Prompt.HOVER].startswith("Tap ZQSD")
