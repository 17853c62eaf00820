"""Who is on a roster, and how they look."""

import random
from itertools import combinations

import numpy as np
import pytest
from careers import assert_varied, profile_of, saved

from rotorwash.base.errors import InputError
from rotorwash.career.honours import AWARDS, RIBBONS
from rotorwash.career.roster import closed
from rotorwash.career.saves.profiles import load_profile, save_profile
from rotorwash.view.regalia.portraits import portrait
from rotorwash.view.regalia.ribbons import ribbon
from rotorwash.view.regalia.sitters import SITTERS, asset_of


def test_in_a_thousand_new_profiles_no_two_wingmen_share_a_rank_a_portrait_or_a_rack():
    profiles = [profile_of(seed=seed) for seed in range(1000)]
    for each in profiles:
        assert_varied(each)
    assert len({tuple(wingman.name for wingman in each.wingmen) for each in profiles}) == 1000


@pytest.mark.parametrize("edition", ["2d", "3d"])
def test_through_200_losses_the_closed_stay_on_the_memorial_and_never_come_again(edition):
    """That is more than there are callsigns."""
    (profile, path), luck = saved(edition), random.Random(edition)
    assert_varied(load_profile(path.parent))
    for _ in range(200):
        lost, status = luck.choice((profile.pilot, *profile.wingmen)), luck.choice(["KIA", "MIA", "RETIRED"])
        before, profile = profile, closed(profile, lost.id, status, "Lost")
        *earlier, last = profile.memorial
        assert (tuple(earlier), last.name, last.status) == (before.memorial, lost.name, status)
        assert_varied(profile)
    save_profile(edition, profile)
    assert load_profile(path.parent) == profile


def test_the_most_experienced_wingman_takes_over_from_the_player():
    before = profile_of()
    after = closed(before, before.pilot.id, "KIA", "Lost")
    assert after.pilot == max(before.wingmen, key=lambda each: each.experience)
    assert after.id == before.id


@pytest.mark.parametrize("name", ["", "  ", "x" * 33, "a\x1b[2J", "\ud800"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(InputError, match="1 to 32 printable"):
        profile_of(name)


def test_the_faces_differ_without_their_backdrops_and_so_do_the_ribbons():
    faces = [np.asarray(portrait(asset_of(each), 40), float)[6:28, 13:27, :3] for each in SITTERS]
    assert len(faces) >= 24
    assert min(np.abs(one - other).mean() for one, other in combinations(faces, 2)) > 12
    silks = [np.asarray(ribbon(each.stripes), float) for each in (AWARDS | RIBBONS).values()]
    assert min(np.abs(one - other).mean() for one, other in combinations(silks, 2)) > 12


def test_an_asset_that_names_a_file_is_only_a_silhouette(tmp_path):
    portrait(asset_of("p01"), 40).save(path := tmp_path / "face.png")
    assert portrait(str(path), 40).tobytes() == portrait("", 40).tobytes()
