"""Who sits where, and whom they can reach. Three or more seats are a Pit Fight (TRP 9.3)."""

from tablejudge.judge.kernel.table import Table

from .match_records import Out

PIT_FIGHT = "TRP 9.3"


def out(t: Table) -> tuple[str, ...]:
    gone = t.all(Out)
    return tuple(each.seat for each in gone) if gone else ()


def is_out(t: Table, seat: str) -> bool:
    return bool(t.all(Out)) and seat in out(t)


def remaining(t: Table) -> tuple[str, ...]:
    return tuple(seat for seat in t.seats if not is_out(t, seat)) if t.all(Out) else t.seats


def opponents(t: Table, seat: str) -> tuple[str, ...]:
    """The other seats that are still in the game, clockwise from this one."""
    at = t.seats.index(seat)
    others = t.seats[at + 1 :] + t.seats[:at]
    return tuple(each for each in others if not is_out(t, each)) if t.all(Out) else others


def clockwise(t: Table, seat: str) -> tuple[str, ...]:
    """The seats that are still in the game, beginning with this one (CR 1.1.6)."""
    return opponents(t, seat) if is_out(t, seat) else (seat, *opponents(t, seat))


def left_of(t: Table, seat: str) -> str:
    if not t.all(Out):
        return t.seats[t.seats.index(seat) + 1 - len(t.seats)]
    return next(iter(opponents(t, seat)), seat)


def neighbours(t: Table, seat: str) -> tuple[str, ...]:
    """The opponents that a seat may attack or target: left first, then right."""
    others = opponents(t, seat)
    return tuple(dict.fromkeys((*others[:1], *others[-1:])))


def turn_of(t: Table, seat: str, turn: int, turn_player: str) -> int:
    """The number of that seat's next turn after the one given."""
    order = (*opponents(t, turn_player), turn_player)
    return turn + 1 + order.index(seat) if seat in order else turn
