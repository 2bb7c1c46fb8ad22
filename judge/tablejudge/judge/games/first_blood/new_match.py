"""Checking a header, and what is on the table before any line."""

from decimal import Decimal

from msgspec.structs import replace

from tablejudge.judge.kernel.entry import Seat, Setup
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition, ValueSet
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .files import map_file, roster
from .rules import battle, geometry, phases, scenario
from .rules.records import Battle, Warband

MIN_SIDE, MAX_SIDE = 12, 240


def prepare(setup: Setup) -> Setup:
    options = {name: value for name, value in setup.options if value}
    for chart in scenario.CHARTS:
        if chart in options:
            options[chart] = scenario.slug(scenario.element(chart, options[chart]))
    options["table"] = _side(options.get("table", str(scenario.STANDARD_SIDE)))
    if size := options.get("card-size"):
        options["card-size"] = " x ".join(map(geometry.inches, geometry.sides(size, "A Card")))
    setup = replace(setup, seats=_seats(setup), options=tuple(sorted(options.items())))
    own = map_file.read(setup)
    if own.zones or own.objectives:
        options["map"] = "custom"
    elif options["map"] == "custom":
        raise SetupError("`option map: custom` needs `file map: PATH` with Zones or objectives.")
    _check_rosters(setup)
    return replace(setup, options=tuple(sorted(options.items())))


def _side(text: str) -> str:
    width, depth = geometry.sides(text, "The table")
    if width != depth:
        raise SetupError(f"The table must be square (R2), and {text} is not.")
    if not MIN_SIDE <= width <= MAX_SIDE:
        raise SetupError(
            f"The table's side must be {MIN_SIDE} to {MAX_SIDE} inches. For feet, write `4ft`."
        )
    return geometry.inches(width)


def _seats(setup: Setup) -> tuple[Seat, ...]:
    if any(seat.deck for seat in setup.seats):
        raise SetupError("First Blood has no decks. Give a Warband as `file roster SEAT: PATH`.")
    for seat in setup.seats:
        if fold(seat.name) in ("target", "round", "near", "far", "centre"):
            raise SetupError(f'"{seat.name}" has a meaning in lines, so it cannot name a seat.')
    zones = [seat.hero and one_of(seat.hero, scenario.COLOURS, "a Zone") for seat in setup.seats]
    if zones[0] == zones[1] != "":
        raise SetupError(f"Both seats have the {zones[0]} Zone. One is red and the other blue.")
    left = [each for each in scenario.COLOURS if each not in zones][0:1] * any(zones)
    return tuple(
        Seat(seat.name, zone or "".join(left))
        for seat, zone in zip(setup.seats, zones, strict=True)
    )


def _check_rosters(setup: Setup) -> None:
    documents = {seat: setup.document(f"roster {seat}") for seat in setup.names}
    missing = [seat for seat, document in documents.items() if not document]
    measured = setup.option("geometry") == "measured"
    for seat, document in documents.items():
        warriors = roster.read(document, seat) if document else []
        if measured and (unsized := [each.name for each in warriors if not each.base]):
            raise SetupError(
                f"Measuring needs every base: add `base SIZE` to {unsized[0]} in {seat}'s roster."
            )
    if len(missing) == 1 or (missing and measured):
        why = "Measuring needs both rosters" if measured else "Give both rosters or neither"
        raise SetupError(f"{why}: add `file roster {missing[0]}: PATH`.")


def set_up(t: Table) -> None:
    rosters = {seat: t.setup.document(f"roster {seat}") for seat in t.seats}
    t.put(Battle(Decimal(t.setup.option("table")), all(rosters.values())))
    for chart in scenario.CHARTS:
        if text := t.setup.option(chart):
            battle.update(t, **{chart: scenario.element(chart, text)})
    if t.setup.seats[0].hero:
        organised = battle.chosen(t, "generation", "organised")
        battle.update(t, first=t.seats[0], picks_first=t.seats[organised])
    for seat in t.setup.seats:
        t.put(Warband(seat.name, seat.hero))
        battle.derive(t, "the start", "R29")
        t.emit(ValueSet(key(seat.name, "vp"), 0))
        if not (document := rosters[seat.name]):
            continue
        battle.tell(t, f"{seat.name} brought a Warband")
        warriors = roster.read(document, seat.name)
        for card in dict.fromkeys(each.card for each in warriors):
            t.create(seat.name, "waiting", Definition(card))
        for each in warriors:
            t.put(replace(each, shown=battle.chosen(t, "rosters", "open")))
    phases.carry_on(t)
