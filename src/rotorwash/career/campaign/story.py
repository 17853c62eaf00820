"""The campaign in words: what an offer is for, how things stand, and how it ended."""

from rotorwash.career.campaign.aftermath import GAINS, SITE_GAIN, stake_of
from rotorwash.career.campaign.front import advance_m
from rotorwash.career.campaign.orders import FINALE_FROM, SCOUT, STRIKE, Order
from rotorwash.career.campaign.state import RESCUE, ROUT_AT, VICTORY_FROM, Campaign
from rotorwash.generate import words

# What it is called, and why it is wanted.
_KINDS = {
    "intercept": ("Stop a column", "A column is driving along their side of the front."),
    "escort": ("Escort a convoy", "Our forward troops need what it carries, and the road is ambushed."),
    "defend": ("Hold an outpost", "They are attacking. What you do not destroy will dig in there."),
    "pick-up": ("Fetch a party out", "Some of ours are cut off beyond the front."),
    "drop-off": ("Land troops", "A section is to take ground ahead of the front."),
    "hoist": ("Lift out the wounded", "A patrol has been hit, and its wounded cannot wait."),
    "rope-down": ("Rope troops in", "A section is to be put where no aircraft can land."),
    "deliver": ("Supply an outpost", "It cannot hold without the load that you will sling to it."),
}


def heading_of(campaign: Campaign, order: Order) -> str:
    if order.kind == RESCUE:
        return f"Rescue {campaign.downed[order.subject].name}"
    if order.kind == STRIKE:
        return f"Strike the {campaign.sites[order.subject].what}"
    return f"Scout {campaign.sites[order.subject].name}" if order.kind == SCOUT else _KINDS[order.kind][0]


def reason_for(campaign: Campaign, order: Order) -> str:
    if order.kind == RESCUE:
        is_last = campaign.downed[order.subject].last_chance <= campaign.number
        wait = "This is the last chance." if is_last else "They can wait for one sortie, and no more."
        return f"{wait} A rescue is flown besides the campaign's own sorties."
    if order.kind in _KINDS:
        why = _KINDS[order.kind][1]
    elif order.kind == STRIKE:
        site = campaign.sites[order.subject]
        why = f"The {site.what} at {site.name} {site.why}, and holds up the front."
    else:
        why = "Something there holds up the front, and cannot be struck until it is seen."
    return f"{why} Winning gains {stake_of(campaign, order)}."


def outlook(campaign: Campaign) -> str:
    ground, headquarters = campaign.ground, campaign.sites[-1]
    if campaign.left <= 0:
        return "The fighting is over, but a crew is still out there."
    if ground + GAINS["lost"] <= ROUT_AT:
        return f"They are at the gates. One more lost sortie, and {campaign.home.name} falls."
    if campaign.left == 1 and ground >= FINALE_FROM and headquarters.is_held:
        return f"One sortie is left, and their headquarters at {headquarters.name} is within reach."
    if ground >= VICTORY_FROM:
        return "This is enough for victory, if you can keep it."
    return (
        f"Losing a sortie costs {-GAINS['lost']}, and breaking off {-GAINS['broken off']}. "
        f"A site that you break gains {SITE_GAIN}, whatever the result."
    )


def epilogue(campaign: Campaign) -> str:
    """A few paragraphs, from what really happened."""
    return "\n\n".join(filter(None, (_verdict(campaign), _sites(campaign), _cost(campaign))))


def _verdict(campaign: Campaign) -> str:
    home, headquarters, moved_m = campaign.home.name, campaign.sites[-1], advance_m(campaign)
    far = f"{abs(moved_m) / 1000:.1f} km"
    if campaign.ending == "victory":
        end = f"Their staff left {headquarters.name} in the night, with the stoves still warm."
        if not headquarters.is_held:
            end = f"When the mast at {headquarters.name} went off the air, their line came apart."
        return f"{end} The front has gone forward {far}, and at {home} nobody can hear the guns any more."
    if campaign.ending == "stalemate":
        where = f"{far} beyond where it began" if moved_m >= 200.0 else "much where it began"
        return (
            f"The order to dig in came with the front {where}. Their headquarters at {headquarters.name} "
            f"{'is still on the air' if headquarters.is_held else 'is wrecked, too late to matter'}. "
            "Both sides will call it a success, and another flight will fight over the same ground."
        )
    if campaign.ground <= ROUT_AT:
        return (
            f"The line broke after {words.number(len(campaign.log))} sorties. What could fly left {home} "
            "at dusk with the mechanics on the cabin floors, and the fuel was burned behind them."
        )
    return (
        f"The offensive is called off. It has given up more ground than it took, and {home} is packing "
        "its tents. Nobody blames the flight, or not aloud."
    )


def _sites(campaign: Campaign) -> str:
    broken = [f"the {each.what} at {each.name}" for each in campaign.sites if not each.is_held]
    wrecks = len([each for each in campaign.troops if not each.is_alive])
    ruins = len([each for each in campaign.buildings if each.damage == 1.0])
    told = f"You broke {words.listed(broken)}." if broken else "None of their strongpoints was broken."
    if left := [_some(count, noun) for count, noun in ((wrecks, "wreck"), (ruins, "ruin")) if count]:
        told += f" The way that you went is marked by {words.listed(left)}."
    return told


def _cost(campaign: Campaign) -> str:
    aircraft = sum(each.aircraft_lost for each in campaign.log)
    told = [f"It cost {words.number(aircraft)} aircraft." if aircraft else "You lost no aircraft."]
    for fate, sentence in (
        ("rescued", "You went back for the {} of {}, and brought them out."),
        ("lost", "The {} of {} never came home. Places are still laid for them."),
    ):
        if names := list(dict.fromkeys(each.name for each in campaign.downed if each.fate == fate)):
            told.append(sentence.format("crews" if len(names) > 1 else "crew", words.listed(names)))
    return " ".join(told)


def _some(count: int, noun: str) -> str:
    return f"{words.number(count)} {noun}{'s' * (count != 1)}"
