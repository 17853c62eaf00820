"""A battle is recorded, read back and played."""

import math
import random
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from recorded_battle import SHED, TICKS, entity, fought
from recordings import edit_member

from rotorwash.base.errors import InputError
from rotorwash.base.trig import TURN
from rotorwash.protocol.battle import Contact, Entity, RoundKind
from rotorwash.protocol.combat import CombatCommand, Destroyed, Hit
from rotorwash.protocol.orders import OrderCommand
from rotorwash.protocol.scenery import UNTOUCHED, Mark
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.history.battle import BattlePlayer
from rotorwash.records.history.tables import LAYOUTS
from rotorwash.records.history.thinning import Unthinned, history_of, thinning
from rotorwash.records.history.wear import WearPlayer, step_between
from rotorwash.records.playback import Playback
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.records.verify import first_difference

PLACE = ["x_m", "y_m", "z_m"]


@pytest.fixture
def sortie(tmp_path):
    write_recording(tmp_path / "sortie.rwr", fought().recording)
    return tmp_path / "sortie.rwr"


def pairs(path, on_samples):
    """Each frame that was flown, with the one that is played for it, in no order of time."""
    playback = Playback(read_recording(path))
    frames = [each for each in fought().frames if (each.tick % 24 == 0 or each.tick == TICKS) == on_samples]
    for flown in random.Random(1).sample(frames, len(frames)):
        playback.seek(flown.tick)
        yield flown, playback.frame()


def apart_m(one, other):
    return np.linalg.norm([one[name] - other[name] for name in PLACE], axis=0)


def test_on_a_sample_the_played_frame_is_the_flown_one(sortie):
    filled = set()
    for flown, played in pairs(sortie, on_samples=True):
        assert (played.flight, played.objectives, played.score) == (
            flown.flight,
            flown.objectives,
            flown.score,
        )
        assert played.scenery.revision == flown.scenery.revision
        assert np.array_equal(played.scenery.structures, flown.scenery.structures)
        assert np.array_equal(played.scenery.felled, flown.scenery.felled)
        assert np.allclose(played.scenery.marks.tolist(), flown.scenery.marks.tolist(), 0, 0.006)
        for (table, layout), was, now in zip(LAYOUTS.items(), flown.battle, played.battle, strict=True):
            was = np.sort(was, order=layout.key) if layout.key else was.copy()
            if layout.row is Contact:
                was["age_s"] *= 1 - was["in_sight"]
            assert (now.dtype, now.shape, now.flags.writeable) == (was.dtype, was.shape, False)
            filled |= {table} if len(was) else set()
            for name, whole, step in zip(layout.names, layout.is_whole, layout.steps, strict=True):
                assert np.allclose(now[name], was[name], 0, 0 if whole else 5 * step), (table, name)
    assert filled == set(LAYOUTS)
    end = fought().frames[-1]
    assert (end.score, len(end.scenery.structures) > 0, len(end.scenery.marks) > 0) == (100, True, True)


def test_between_samples_rounds_fly_on_from_the_muzzle_to_where_they_strike(sortie):
    flying = unmatched = 0
    kinds = set()
    for flown, played in pairs(sortie, on_samples=False):
        was, now = flown.battle.rounds, played.battle.rounds
        _, old, new = np.intersect1d(was["id"], now["id"], return_indices=True)
        assert (apart_m(was[old], now[new]) < 8).all()
        assert (apart_m(flown.battle.entities, played.battle.entities) < 0.5).all()
        assert set(flown.battle.bursts["id"]) <= set(played.battle.bursts["id"])
        assert (played.battle.bursts["tick"] <= played.tick).all()
        flying, unmatched = flying + len(was), unmatched + len(was) + len(now) - 2 * len(old)
        kinds |= set(now["kind"].tolist())
    assert kinds == set(RoundKind)
    assert unmatched < 0.05 * flying


def test_every_command_of_a_battle_is_read_back_and_it_verifies(sortie, cli):
    recording = read_recording(sortie)
    assert {type(each.command) for each in recording.commands} > set(get_args(CombatCommand | OrderCommand))
    assert repr(recording.commands) == repr(fought().recording.commands)
    assert repr(recording.events) == repr(fought().recording.events)
    assert {Hit, Destroyed} < {type(each) for each in recording.events}
    write_recording(Path("again.rwr"), recording)
    assert Path("again.rwr").read_bytes() == sortie.read_bytes()
    assert cli("replay", sortie, "--verify", "--json").json["verified"]


def test_a_truck_that_stands_costs_a_few_rows_and_one_that_drives_far_fewer_than_the_samples():
    recording = fought().recording
    history, samples = recording.battle["entities"], len(recording.track.ticks)
    standing, driving = (
        history.column("x_m")[history.rows_of(entity(recording, each))] for each in ("Hidden", "Truck 1")
    )
    assert len(standing) <= 5
    assert np.ptp(driving) > 20
    assert len(driving) < 0.7 * samples


def column(table, name, change):
    def edit(battle):
        stored = battle[table]
        holder, key = (stored, name) if name in stored else (stored["columns"][name], 1)
        holder[key] = to_planes(np.asarray(change(from_planes(holder[key])), np.int32))

    return edit


def event(kind, **changes):
    return lambda events: next(each for each in events if each["event"] == kind).update(changes)


def logged(name, **changes):
    return lambda stored: stored[name][-1][1][0].update(changes)


@pytest.mark.parametrize(
    ("member", "edit", "message"),
    [
        ("battle", column("contacts", "entity", lambda v: v + 99), "contacts.entity: 102 in row 1 is not"),
        ("battle", column("rounds", "weapon", lambda v: v + 99), "rounds.weapon"),
        ("battle", column("rounds", "shooter", lambda v: v - 99), "rounds.shooter"),
        ("battle", column("rounds", "kind", lambda v: v + 9), "rounds.kind"),
        ("battle", column("bursts", "struck", lambda v: v + 9), "bursts.struck"),
        ("battle", column("stations", "store", lambda v: v + 1), "stations.store"),
        ("battle", column("stations", "aircraft", lambda v: v + 3), "stations.aircraft"),
        ("battle", column("gunnery", "target", lambda v: v + 99), "gunnery.target"),
        ("battle", column("gunnery", "zoom", lambda v: v * 0), "gunnery.zoom"),
        ("battle", column("threats", "level", lambda v: v * 0), "threats.level"),
        ("battle", column("entities", "keys", lambda v: v + 1), "entities: must have a row for each"),
        (
            "battle",
            column("entities", "samples", lambda v: v[::-1]),
            "entities.samples: row 1 is out of order",
        ),
        ("battle", column("rounds", "samples", lambda v: v + 999), "outside the flight"),
        ("battle", column("rounds", "x_m", lambda v: v[1:]), "rounds.x_m: has"),
        ("battle", lambda b: b.pop("gunnery"), "gunnery: must have a row for each of the mission's 3"),
        ("battle", lambda b: b["rounds"].update(ends=bytes(len(b["rounds"]["ends"]))), "rounds.samples"),
        ("battle", lambda b: b["rounds"]["columns"]["x_m"].__setitem__(0, math.nan), "not valid"),
        ("battle", lambda b: b["rounds"]["columns"]["kind"].__setitem__(0, 0.5), "its step must be 1"),
        ("events", event("hit", entity=99), "its entity cannot be 99"),
        ("events", event("hit", by=-2), "its by cannot be -2"),
        ("events", event("hit", amount=math.nan), "its amount cannot be nan"),
        ("events", event("fired", weapon="osa"), "its weapon cannot be 'osa'"),
        ("events", event("radio", speaker=99), "its speaker"),
        ("events", event("warned", aircraft=3), "its aircraft"),
        ("events", event("warned", level=9), "its level"),
        ("events", event("structure_collapsed", structure=10**9), "its structure"),
        ("changes", logged("flight", aircraft=2), "does not fit this mission"),
        ("changes", logged("flight", points_m=[[math.inf, 0]]), "does not fit this mission"),
        ("changes", logged("objectives", number=2), "does not fit this mission"),
        ("changes", logged("objectives", standing="won"), "Invalid enum value 'won'"),
        ("changes", lambda c: c["score"].pop(0), "must begin at tick 0"),
        ("changes", lambda c: c["score"].append([5, 1]), "entry 3: its tick must be"),
        (
            "changes",
            lambda c: c["scenery"][-1][1].update(
                structures=[{"structure": 10**9, "damage": 1, "collapsed": 1}]
            ),
            "a structure that is not there",
        ),
        ("track", lambda t: t.update(aircraft=2), "has 2 aircraft, and its mission has 3"),
    ],
)
def test_what_a_view_could_not_look_up_is_refused_with_its_place(sortie, member, edit, message):
    edit_member(sortie, f"{member}.msgpack", edit)
    with pytest.raises(InputError) as refusal:
        read_recording(sortie)
    assert f"{member}.msgpack" in str(refusal.value)
    assert message in str(refusal.value)


def test_a_battle_with_other_tables_columns_and_keys_still_plays_and_verifies(sortie):
    def edit(battle):
        battle["mines"] = battle["bursts"]
        battle["entities"]["columns"]["morale"] = battle["entities"]["columns"].pop("kills")

    edit_member(sortie, "battle.msgpack", edit)
    edit_member(sortie, "changes.msgpack", logged("flight", mood="calm"))
    playback = Playback(recording := read_recording(sortie))
    playback.seek(TICKS)
    entities = playback.frame().battle.entities
    assert not entities["kills"].any()
    assert not entities["alive"][entity(recording, SHED)]
    assert first_difference(recording) is None


@pytest.mark.parametrize(
    ("member", "edit", "cause"),
    [
        ("battle", column("entities", "kills", lambda v: v * 2), "the table of entities differs"),
        ("changes", lambda c: c["score"][1].__setitem__(1, 9000), "the record of the score differs"),
    ],
)
def test_a_flattering_change_is_found_where_it_begins(sortie, member, edit, cause):
    edit_member(sortie, f"{member}.msgpack", edit)
    difference = first_difference(read_recording(sortie))
    kill = next(each for each in fought().recording.events if isinstance(each, Destroyed))
    assert difference.cause == cause
    assert 0 <= difference.tick - kill.tick < 150


def test_a_turret_passes_north_the_short_way_and_a_reserve_appears_in_its_place():
    tables = {name: Unthinned() for name in LAYOUTS}
    for bearing_rad, present, x_m in ((6.2, 0, 0.0), (0.1, 1, 500.0)):
        rows = np.zeros(2, LAYOUTS["entities"].dtype)
        rows["aim_bearing_rad"][0], rows["present"][1], rows["x_m"][1] = bearing_rad, present, x_m
        for name, table in tables.items():
            table.add(rows if name == "entities" else rows[:0])
    battle = {name: history_of(each, thinning(each, tables[name], 0)) for name, each in LAYOUTS.items()}
    player = BattlePlayer(battle, np.array([0, 24]))
    turret, reserve = map(Entity._make, player.at(12).entities.tolist())
    assert turret.aim_bearing_rad % TURN == pytest.approx(0.008, abs=0.001)
    assert (reserve.present, reserve.x_m) == (0, 0.0)


def test_felled_trees_add_up_and_old_scars_give_way_to_new_ones():
    scars = np.array([(x_m, 0.0, 0.0, 1.0, -1) for x_m in range(9)], UNTOUCHED.marks.dtype)
    assert scars.dtype.names == Mark._fields
    states = [UNTOUCHED] + [
        UNTOUCHED._replace(revision=revision, felled=np.array(felled), marks=scars[shown])
        for revision, felled, shown in (
            (1, [7], slice(0, 2)),
            (4, [3, 7], slice(1, 4)),
            (9, [3, 7, 8], slice(6, 9)),
        )
    ]
    log = [(24 * index, step_between(states[max(index - 1, 0)], each)) for index, each in enumerate(states)]
    assert [len(step.marks) for _, step in log] == [0, 2, 2, 3]
    for index in (3, 1, 2, 0):
        played, state = WearPlayer(log).at(24 * index + 5), states[index]
        assert (played.felled.tolist(), played.marks.tolist()) == (
            state.felled.tolist(),
            state.marks.tolist(),
        )


def test_planes_lose_nothing_even_between_the_extremes():
    values = np.array([0, 2**31 - 1, -(2**31), 2**31 - 1, -1, 1], np.int32)
    assert from_planes(to_planes(values)).tolist() == values.tolist()
