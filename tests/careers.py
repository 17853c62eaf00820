"""Profiles for tests, made as the game makes them, so that their wingmen have the same variety."""

import msgspec
from msgspec.structs import replace

from rotorwash.career.roster import Identity, new_profile
from rotorwash.career.saves.envelope import Envelope, open_envelope
from rotorwash.career.saves.profiles import PROFILE_FILE, save_profile
from rotorwash.career.saves.store import folder_of

AWKWARD_NAMES = ["../x", "CON", "Zoë 李", "[bold]{pause}\\"]


def profile_of(name="Ada Quinn", seed=1):
    return new_profile(Identity(name, name[:16], "p04"), seed)


def saved(edition="3d", name="Ada Quinn", seed=1):
    """The profile, and its file."""
    save_profile(edition, profile := profile_of(name, seed))
    return profile, folder_of(edition, profile.id) / PROFILE_FILE


def rewrite(path, edit=lambda fields: None, **label):
    """With a checksum that matches, as another release would write it."""
    was, body = open_envelope(path)
    edit(fields := msgspec.msgpack.decode(body))
    path.write_bytes(Envelope(replace(was, **label), msgspec.msgpack.encode(fields)).sealed())


def assert_varied(profile):
    wingmen = profile.wingmen
    assert len(wingmen) == len({each.rank for each in wingmen}) == 4
    assert len({frozenset(h.id for h in (*each.awards, *each.ribbons)) for each in wingmen}) == 4
    for field in ("portrait_id", "portrait_asset"):
        assert len({getattr(each, field) for each in (profile.pilot, *wingmen)}) == 5
    for field in ("id", "name", "callsign"):
        assert len({getattr(each, field).casefold() for each in profile.everyone}) == len(profile.everyone)
