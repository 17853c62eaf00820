from rotorwash.cli import desktop


def test_a_misspelt_mission_is_refused_before_any_window_opens(cli):
    assert "did you mean 'first-light'" in cli("fly", "frist-light").refusal


def test_with_no_display_it_offers_the_command_that_needs_none(cli, monkeypatch):
    monkeypatch.setattr(desktop, "why_no_window", lambda: "there is no display")
    assert "`rotorwash run first-light`" in cli("fly", "first-light").refusal
