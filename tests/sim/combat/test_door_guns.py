import msgspec
import pytest
from fighting import FIRST, battle, of, unit, wait
from working import cargo, hang, people, rig, site, table, until

from rotorwash import Fire, Gunner, InputError, SelectWeapon, SetWeaponsFree, Simulation, StartWork
from rotorwash.protocol.combat import Casualty, Destroyed, Fired, Hit, StoresChanged, Warned
from rotorwash.protocol.events import Refused
from rotorwash.protocol.orders import Radio
from rotorwash.sim.combat import status

ARMED = 'fuel = 0.4\nloadout = "usual"'


def hawk(more: str, **mission) -> Simulation:
    return battle(more, "uh-60a", **{"height_m": 40.0} | mission)


def doors(sim: Simulation, column: str, aircraft: int = 0) -> list[int]:
    """The left gun's, then the right's."""
    stations = sim.frame().battle.stations
    return stations[column][(stations["aircraft"] == aircraft) & (stations["gunner"] > 0)].tolist()


def helicopter(aircraft: str, side: str, x_m: float, loadout: str = "usual") -> str:
    start = f"airborne = {{ x_m = {x_m}, y_m = 0, height_m = 20, airspeed_kt = 0 }}\n"
    return table("helicopters", aircraft=aircraft, side=side, behaviour="guard", loadout=loadout) + start


def trucks(*places: tuple[float, float]) -> str:
    """They are slow to kill and cannot run."""
    keys = 'rules = "hold"\nskill = "novice"\nspeed_kmh = 1'
    return "".join(unit("truck", y_m, x_m, keys) for x_m, y_m in places)


def test_both_gunners_fire_at_once_at_their_own_targets_with_their_own_rounds():
    sim = hawk(trucks((-300, 0), (250, 40)))
    mass_kg = sim._state.aircraft[0].dry_mass_kg
    wait(sim, 20, lambda _: doors(sim, "gunner") == [Gunner.FIRING] * 2)
    assert doors(sim, "gunner") == [Gunner.FIRING] * 2 and doors(sim, "target") == [1, 2]
    events = wait(sim, 120, lambda events: len(of(Destroyed, events)) == 2)
    assert {(each.entity, each.by) for each in of(Destroyed, events)} == {(1, 0), (2, 0)}
    wait(sim, 2)
    left, right = doors(sim, "rounds")
    assert left != right and max(left, right) < 600 and doors(sim, "gunner") == [Gunner.WATCHING] * 2
    assert mass_kg - sim._state.aircraft[0].dry_mass_kg == pytest.approx(0.028 * (1200 - left - right))


@pytest.mark.parametrize(
    ("more", "mission"),
    [
        (trucks((0, 300), (0, -300)), {}),
        (trucks((900, 0)), {}),
        (unit("t-72", 0, 300) + unit("btr-70", 0, -300), {}),
        (unit("truck", 0, 300, 'side = "neutral"'), {}),
        (trucks((150, 720)), {"ground": "ridge", "height_m": 20.0}),
    ],
    ids=["ahead and astern", "too far", "armoured", "neutral", "behind a ridge"],
)
def test_they_leave_alone_what_they_cannot_bear_on_reach_hurt_or_see(more, mission):
    sim = hawk(more, **mission)
    assert not of(Fired, wait(sim, 25))
    assert doors(sim, "rounds") == [600, 600] and doors(sim, "gunner") == [Gunner.WATCHING] * 2


def test_without_the_ridge_the_same_truck_is_fired_at():
    assert of(Fired, wait(hawk(trucks((150, 720)), height_m=20.0), 25))


def test_a_better_crew_opens_fire_sooner():
    def opens_s(skill: str) -> float:
        sim = hawk(trucks((200, 0)), player=f'skill = "{skill}"')
        wait(sim, 20, lambda _: doors(sim, "target")[1] == FIRST)
        found = sim.tick
        return (of(Fired, wait(sim, 20, lambda events: of(Fired, events)))[0].tick - found) / 120

    assert opens_s("novice") == pytest.approx(5.0, abs=0.3)
    assert opens_s("elite") == pytest.approx(1.2, abs=0.3)


def test_whoever_shoots_is_answered_before_a_nearer_truck():
    sim = hawk(trucks((150, 0)) + unit("infantry", 60, 350, 'skill = "novice"'))
    events = wait(sim, 30, lambda events: any(each.target == 2 for each in of(Fired, events)))
    assert of(Fired, events)[-1].target == 2 and status.is_alive(sim._state, 1)


def test_the_pilot_can_have_them_hold_fire_in_the_middle_of_a_burst():
    sim = hawk(trucks((400, 0)))
    wait(sim, 20, lambda events: of(Fired, events))
    (told,) = sim.step(0, [SetWeaponsFree(False)])
    rounds = doors(sim, "rounds")
    wait(sim, 10)
    assert isinstance(told, Radio) and doors(sim, "rounds") == rounds
    assert doors(sim, "gunner") == [Gunner.HOLDING] * 2
    assert of(Fired, wait(sim, 10, commands=[SetWeaponsFree(True)]))


def test_the_pilots_trigger_does_not_reach_them():
    sim = hawk(trucks((0, 300)))
    for command in (Fire(), SelectWeapon("m60-door")):
        assert "their own gunners" in sim.step(0, [command])[0].reason
    assert isinstance(battle(trucks((0, 300))).step(0, [SetWeaponsFree(False)])[0], Refused)


@pytest.mark.parametrize(
    "friend",
    [
        unit("truck", 0, 285, 'side = "friendly"'),
        people(x_m=290, y_m=2),
        people(x_m=315, y_m=0),
        helicopter("oh-6a", "friendly", 150, "clean"),
    ],
    ids=["a truck", "a person", "a person just beyond", "a helicopter"],
)
def test_a_friend_in_the_way_stops_that_gun_and_not_the_other(friend):
    sim = hawk(trucks((300, 0), (-300, 0)) + friend)
    wait(sim, 7)
    assert doors(sim, "gunner") == [Gunner.FIRING, Gunner.BLOCKED]
    assert doors(sim, "rounds")[0] < doors(sim, "rounds")[1] == 600


def test_a_gunner_who_is_blocked_takes_another_target():
    sim = hawk(trucks((200, 0), (300, 300)) + people(x_m=195, y_m=0))
    assert {each.target for each in of(Fired, wait(sim, 15))} == {2}


def test_the_gunner_does_not_fire_through_the_rope():
    # The rope hangs just aft of the left gun, and a little outboard.
    sim = site(trucks((-98, -190)), people(aboard="Lead", count=6), player=ARMED, height_m=12.0)
    sim.step(0, [SetWeaponsFree(False)])
    until(sim, lambda sim: rig(sim).line_m > 3.0, 60, [StartWork("rope_down")])
    wait(sim, 6, commands=[SetWeaponsFree(True)])
    assert rig(sim).line and (doors(sim, "gunner")[0], doors(sim, "rounds")[0]) == (Gunner.BLOCKED, 600)
    until(sim, Fired)
    assert not rig(sim).line_m


def test_nor_through_a_load_that_has_swung_out():
    sim = site(trucks((60, 0)), cargo(), player=ARMED)
    sim.step(0, [SetWeaponsFree(False)])
    hang(sim, 70.0, 5.0)
    until(sim, Fired, 20, [SetWeaponsFree(True)])
    own, slung = sim.frame().readout(), sim._state.external.loads[0].position_m
    truck = sim.frame().battle.entities[FIRST]
    slung.x, slung.y, slung.z = (
        0.92 * getattr(own, each) + 0.08 * truck[each] for each in ("x_m", "y_m", "z_m")
    )
    slung.y += 2.0  # As far forward as the guns are.
    sim.step(12)
    assert doors(sim, "gunner")[1] == Gunner.BLOCKED


def test_a_gunner_who_is_hit_stops_and_the_other_fires_on():
    sim = hawk(trucks((-500, 0), (500, 0)))
    wait(sim, 20, lambda _: doors(sim, "gunner") == [Gunner.FIRING] * 2)
    names = [each.name.partition("'s ")[2] for each in sim.scenario.cast.people]
    sim._state.external.manifest.people[names.index("left door gunner")].injury = 0.2
    sim.step(12)
    before = doors(sim, "rounds")
    wait(sim, 5)
    assert doors(sim, "gunner") == [Gunner.HIT, Gunner.FIRING]
    assert doors(sim, "rounds")[0] == before[0] and doors(sim, "rounds")[1] < before[1]


def test_enemy_fire_can_hit_a_gunner():
    def is_silenced(seed: int) -> bool:
        sim = hawk(unit("technical", 300, 0, 'skill = "elite"'), seed=seed)
        events = wait(sim, 90, lambda events: Gunner.HIT in doors(sim, "gunner") or of(Destroyed, events))
        is_told = any("door gunner" in str(each) for each in of(Casualty, events))
        assert is_told == (Gunner.HIT in doors(sim, "gunner"))
        return is_told

    assert any(map(is_silenced, range(1, 6)))


def test_the_guns_bring_their_gunners_unless_the_mission_leaves_them_behind():
    assert hawk("").scenario.profile.crew == 4
    assert battle("", "uh-60a", '"clean"').scenario.profile.crew == 3
    sim = hawk(trucks((-300, 0), (300, 0)), player="crew = 3")
    assert {each.target for each in of(Fired, wait(sim, 10))} == {2}
    assert doors(sim, "gunner")[0] == Gunner.UNMANNED


def test_an_enemys_gunners_fire_too_and_the_player_is_warned():
    bandit = helicopter("uh-60a", "enemy", -300)
    sim = battle(bandit, "k-max", '"clean"', height_m=8.0)
    events = wait(sim, 40, lambda events: of(Hit, events))
    assert of(Hit, events)[0].weapon == "m60-door" and of(Warned, events)[-1].entity == FIRST


def test_an_ai_pilot_neither_attacks_with_them_nor_goes_home_when_they_are_empty():
    sim = site(trucks((150, 250), (700, 900)), player=ARMED, ai_pilot=True, height_m=40.0)
    sim._state.battle.mounts["rounds"][:2] = 0, 4
    events = wait(sim, 40)
    assert [str(each) for each in of(StoresChanged, events)] == ["Lead: right door gun spent"]
    crew, engagement = sim._state.crews.roster.crews[0], sim._state.crews.tactics.engagements[0]
    assert doors(sim, "gunner") == [Gunner.EMPTY] * 2
    assert crew.need is None and engagement.target < 0 and abs(sim.frame().readout().x_m) < 100.0


def test_they_are_reloaded_at_a_base():
    sim = site(table("pads", name="Base", x_m=0, y_m=30, kind="base"), player=ARMED, height_m=None)
    sim._state.battle.mounts["rounds"][0] = 0
    wait(sim, 200, lambda _: doors(sim, "rounds") == [600, 600])
    wait(sim, 0.2)
    assert doors(sim, "rounds") == [600, 600] and doors(sim, "gunner") == [Gunner.WATCHING] * 2


def test_a_snapshot_in_the_middle_of_a_burst_goes_on_to_the_same_digest():
    sim = hawk(trucks((-300, 0), (250, 40)))
    wait(sim, 20, lambda events: of(Fired, events))
    twin = Simulation.restore(sim.snapshot())
    sim.step(1200)
    for _ in range(240):
        twin.step(5)
    assert twin.digest() == sim.digest()


@pytest.mark.parametrize(("column", "value"), [("sight.target", 9), ("trigger.weapon", 5), ("status", 40)])
def test_a_damaged_snapshot_is_refused(column, value):
    sim = hawk(trucks((300, 0)))
    stored = msgspec.msgpack.decode(sim.dump_state())
    stored["state"]["battle.door_guns"][column][0] = value
    with pytest.raises(InputError, match="door_guns"):
        sim.load_state(msgspec.msgpack.encode(stored))
