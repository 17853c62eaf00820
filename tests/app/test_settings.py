import pytest

from rotorwash import InputError
from rotorwash.app.shell.settings import Settings, load_settings, save_settings, settings_path
from rotorwash.view.preferences import Preferences, Quality, Volumes


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROTORWASH_HOME", str(tmp_path))


@pytest.mark.parametrize("quality", [None, Quality.MEDIUM])
def test_settings_come_back_as_they_were_saved(quality):
    assert load_settings() == Settings()
    chosen = Settings(preferences=Preferences(quality, shake=0.25, volumes=Volumes(battle=0.0)))
    save_settings(chosen)
    assert load_settings() == chosen


def test_a_file_that_was_typed_on_windows_reads_like_a_clean_one():
    settings_path().write_text('format = 1\r\n[preferences]\r\nquality = "Low"\r\nshake = 0\r\n', "utf-16")
    assert load_settings().preferences == Preferences(Quality.LOW, shake=0.0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("shake = 2", "must be at most 1"), ('quality = "ultra"', "not allowed"), ("shakes = 1", "'shake'")],
)
def test_a_fault_is_given_with_its_line(line, cause):
    settings_path().write_text(f"format = 1\n[preferences]\n{line}\n")
    with pytest.raises(InputError, match=f"settings.toml: line 3, preferences.*{cause}"):
        load_settings()
