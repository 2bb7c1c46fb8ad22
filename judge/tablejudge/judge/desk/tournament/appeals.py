"""Appeals at an event: of a call, of a penalty with no call, or of a ruling that was not logged."""

from tablejudge.judge.desk.tournament import calls
from tablejudge.judge.desk.tournament.log import Referred
from tablejudge.judge.desk.tournament.match_context import Appeal, Offence
from tablejudge.judge.desk.tournament.state import Referral, Tournament, TournamentError
from tablejudge.judge.kernel.text import listing


def of_entry(event: Tournament, entry: int, note: str) -> Referred | None:
    """None if the entry is no call or penalty that stands. A call's penalty goes with its call."""
    offence = event.offences.get(entry)
    if call := event.calls.get(event.given_in.get(entry, 0) if offence else entry):
        what, entry, round_, table = "Call", call.entry, call.called.round, call.called.table
    elif offence:
        what, round_, table = "Penalty", offence.round, offence.table
    else:
        return None
    if any(each.referred.call == entry for each in _all(event)):
        raise TournamentError(f"{what} {entry} has been appealed already.")
    return Referred(round_, table, note, call=entry)


def penalties(event: Tournament, appeal: Referral) -> list[Offence]:
    """Those of the ruling that is appealed, also if they have been struck since."""
    entry = appeal.referred.call
    if call := event.calls.get(entry):
        (logged,) = calls.logged(event, [call])
        return [*logged.penalties, *logged.struck]
    return [each[entry] for each in (event.offences, event.struck) if entry in each]


def is_of(event: Tournament, referral: Referral, entry: int) -> bool:
    entries = (referral.referred.call, *(each.entry for each in penalties(event, referral)))
    return not referral.referred.penalty and entry in entries


def with_no_call(event: Tournament) -> list[Referral]:
    return [each for each in _all(event) if each.referred.call not in event.calls]


def told_at(event: Tournament, round_: int, table: int) -> Appeal | None:
    """It names penalties, which are public, and never a judge's note or reason."""
    here = [e for e in _all(event) if (e.referred.round, e.referred.table) == (round_, table)]
    if not here:
        return None
    latest = max(here, key=lambda each: (not each.decided, each.decided_at))
    if not latest.decided:
        return Appeal("An appeal waits for the head judge.")
    names = {str(each): each.name for each in event.players()}

    def named(*, struck: bool) -> list[str]:
        return [
            f"{names.get(e.player, e.player)}'s {e.sanction} for {e.infraction.replace('-', ' ')}"
            for e in penalties(event, latest)
            if bool(e.strike) == struck
        ]

    upheld, standing = latest.decided.upheld, named(struck=False)
    what = listing(standing if upheld else named(struck=True), "and") or "the appealed ruling"
    told = [f"The head judge {'upheld' if upheld else 'overturned'} {what}."]
    told += [f"{each} stands." for each in standing if not upheld]
    return Appeal(" ".join(told), latest.decided_at)


def _all(event: Tournament) -> list[Referral]:
    return [each for each in event.referrals.values() if not each.referred.penalty]
