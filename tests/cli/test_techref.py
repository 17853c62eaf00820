from authoring import CATALOGUE_HEAD


def test_the_overview_fits_a_screen_and_one_kind_is_listed_with_names(cli):
    overview = cli("techref", "list").out
    assert len(overview.splitlines()) < 60
    assert "zsu-23-4" in overview
    assert "hellfire-launcher" not in overview
    assert "Four Hellfire rails" in cli("techref", "list", "Launchers").out
    assert {each["kind"] for each in cli("techref", "list", "skill", "--json").json} == {"skill"}
    assert "did you mean 'weapon'?" in cli("techref", "list", "wepon").refusal


def test_a_weapon_is_shown_with_its_chain_and_what_it_does_to_each_armour(cli):
    shown = cli("techref", "show", "hellfire", "--json").json
    kinds = {"launcher", "missile", "warhead", "guidance", "fuze", "seeker"}
    assert {each["kind"] for each in shown["chain"]} == kinds
    direct = {each["armour"]: each["direct"] for each in shown["effects"]}
    assert (direct["unarmoured"], direct["heavy-armour"]) == (500, 450)
    rows = [line.split() for line in cli("techref", "show", "rifles").out.splitlines()]
    assert ["heavy-armour", "0", "0", "0", "0", "QUALITATIVE_EFFECT_ONLY"] in rows


def test_a_weapon_with_a_pending_warhead_shows_its_chain_and_no_effects(cli, home):
    (home / "techref").mkdir()
    changes = '[warhead.tow-warhead]\nbased_on = "tow-warhead"\ndamage = "PENDING"\nname = "[red]TOW"'
    (home / "techref" / "mine.toml").write_text(CATALOGUE_HEAD + changes)
    assert cli("techref", "show", "tow", "--json").json["effects"] == []
    assert "[red]TOW" in cli("techref", "show", "tow").out


def test_an_aircraft_is_shown_with_its_loadouts(cli):
    usual = cli("techref", "show", "ah-1s", "--json").json["loadouts"][0]
    assert (usual["name"], usual["stores"]["outboard"]) == ("anti-armour", "tow")
