"""Finds a pad, or a parked helicopter, that would be in the way of a mission's aeroplanes."""

from rotorwash.base.errors import quoted
from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.content.airfields.traffic import Operation
from rotorwash.content.missions.reader import MissionReader, folded
from rotorwash.content.scenario import Scenario

# From a wing tip, or a runway's edge, to the middle of a helicopter that no aeroplane stops for.
_BERTH_M = 25.0


def inspect_obstructions(scenario: Scenario, reader: MissionReader) -> None:
    if not (traffic := scenario.traffic):
        return
    own = {folded(each.name): index for index, each in enumerate(scenario.mission.spec.pads)}
    refused = set[tuple[float, float]]()
    for pad in scenario.plan.pads:
        if folded(pad.name) in own and (way := way_at(traffic, Xy(pad.x_m, pad.y_m))):
            reader.refuse(("pads", own[folded(pad.name)]), f"this is on {way}, in the way of the traffic")
            refused.add(pad[1:3])
    for flyer in scenario.cast.flyers:
        place = Xy(flyer.x_m, flyer.y_m)
        if not flyer.airborne and place not in refused and (way := way_at(traffic, place)):
            cause = f"{quoted(flyer.name)} is parked on {way}, in the way of the traffic"
            hint = "; those who share a pad park behind and beside the first, so try another `heading_deg`"
            is_on_a_pad = any(place == pad[1:3] for pad in scenario.plan.pads)
            reader.refuse(flyer.written_at, cause + hint * (not is_on_a_pad))


def way_at(traffic: Operation, place: Xy) -> str:
    """The runway, taxiway or stand that a helicopter would block there, if any."""
    field, network = traffic.field, traffic.field.network

    def swept_m(span_m: float) -> float:
        sizes_m = (
            max(each.span_m, each.length_m) for each in traffic.kinds.values() if each.span_m <= span_m
        )
        return max(sizes_m, default=0.0)

    lines = [(f"runway {'/'.join(each.names)}", *each.ends, each.width_m) for each in field.runways]
    for edge in network.edges:
        name = f"taxiway {edge.name}" if edge.name else "a taxiway"
        lines.append((name, network.nodes[edge.start], network.nodes[edge.end], swept_m(edge.span_m)))
    for stand, lead, joint, _ in network.links:
        for ends in ((stand.at, lead), (lead, joint)):
            lines.append((f"stand {stand.name}", *ends, swept_m(stand.span_m)))
    blocked = (
        name for name, start, end, width_m in lines if gap_m(start, end, place) < 0.5 * width_m + _BERTH_M
    )
    return next(blocked, "")
