"""What all the tasks that carry do: hover for a job, wait their turn, and end."""

from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.terms import CARRYING, Job
from rotorwash.protocol.work import StartWork
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.external import jobs
from rotorwash.sim.external.deck import WITHIN_M
from rotorwash.sim.state.crews import Stage, Task
from rotorwash.sim.state.helms import FAR_M, Goal

Step = tuple[Goal, float]
"""The goal, and how far it is from done."""

WORKING_M, OVER_THE_SPOT_M = 10.0, 5.0


def hover_for(seat: Seat, task: Task, job: Job, height_m: float, ready_from_m: float) -> Step:
    assert task.place_m
    if waiting := wait_a_turn(seat, task):
        return waiting
    range_m, rig = seat.range_m(task.place_m), seat.deck.rig
    if range_m < ready_from_m and (why := start_job(seat, task, job)):
        return give_up(seat, task, why)
    note_progress(seat, task, rig.job == job and not rig.unmet)
    goal = goals.hover_over(seat.model.ground, task.place_m, height_m)
    return goal, range_m + abs(seat.now.z_m - goal.altitude_m)


def wait_a_turn(seat: Seat, task: Task) -> Step | None:
    """Two whose work lies close together cannot both be there. The nearer goes first."""
    assert task.place_m
    apart_m, own_m = seat.roster.separation.soft_m, seat.range_m(task.place_m)
    for other, crew in enumerate(seat.roster.crews if own_m < WITHIN_M else ()):
        its = crew.task.place_m
        if (
            crew is seat.crew
            or crew.task.duty not in CARRYING
            or not its
            or distance_m(its, task.place_m) > apart_m
        ):
            continue
        if distance_m((seat.readings[other].x_m, seat.readings[other].y_m), its) < own_m:
            note_progress(seat, task, True)
            share = 2.5 * apart_m / max(own_m, 1.0)
            off_m = its[0] + (seat.here[0] - its[0]) * share, its[1] + (seat.here[1] - its[1]) * share
            return goals.hover_over(seat.model.scenery.skyline, off_m, goals.LOW_M), own_m
    return None


def start_job(seat: Seat, task: Task, job: Job) -> str:
    """Returns the reason, if the job would be refused."""
    if not seat.deck.rig.job:
        if why := jobs.why_not(seat.deck, job):
            return why[0].upper() + why[1:]
        seat.commands.append(StartWork(job, aircraft=seat.aircraft))
    if seat.deck.rig.job in (None, job):
        task.stage = "working"
    return ""


def enter_stage(seat: Seat, task: Task, stage: Stage) -> None:
    task.stage, task.least_left_m, task.progress_tick = stage, FAR_M, seat.state.tick


def note_progress(seat: Seat, task: Task, is_progressing: bool) -> None:
    if is_progressing:
        task.progress_tick = seat.state.tick


def pause(seat: Seat) -> Step:
    """For one thought, until the next task or stage takes over."""
    if seat.now.on_ground:
        return goals.stay_down(), FAR_M
    place_m = seat.stopping_place if seat.now.ground_speed_mps > 3.0 else seat.here
    return goals.hover_at(place_m, seat.gear_m), FAR_M


def succeed(seat: Seat, task: Task, words: str) -> Step:
    seat.finish(task, f"{words}.")
    seat.resume()
    return pause(seat)


def give_up(seat: Seat, task: Task, why: str) -> Step:
    seat.give_up(task, why)
    return pause(seat)
