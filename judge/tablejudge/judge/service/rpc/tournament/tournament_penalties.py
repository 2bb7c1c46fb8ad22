"""Changing a tournament's ledger, and bringing the tables that are already open into line."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings.ledger import offences
from tablejudge.judge.desk.tournament import appeals, calls, carried, penalties
from tablejudge.judge.desk.tournament.log import Change, Decided, Player, Referred, Served, Struck
from tablejudge.judge.desk.tournament.penalties import Asked, Progress
from tablejudge.judge.desk.tournament.state import Referral, Tournament, TournamentError
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.penalties import PENALTY
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import require_match
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import (
    call_messages,
    docket_messages,
    requests,
    tournament_messages,
)
from tablejudge.judge.service.repository.ledgers import Ledger, Ledgers
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.repository.tournaments import Place
from tablejudge.judge.service.rpc.base import Dependencies
from tablejudge.store.errors import BrokenChainError
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import floor_pb2, judge_pb2, match_pb2

Answers = list[judge_pb2.Acknowledgement]


def note(text: str, what: str) -> str:
    return requests.words(text, requests.MAX_NOTE, what)


def asked_for(
    player: Player, said: rpc.GivePenaltyRequest | floor_pb2.CallPenalty, reason: str = ""
) -> Asked:
    return Asked(
        str(player),
        note(said.infraction, "The infraction"),
        note(said.circumstance, "The circumstance"),
        note(said.level, "The penalty"),
        note(said.reason, "The reason") or reason,
        said.next,
    )


async def progress(ledgers: Ledgers, event: Tournament, round_: int, player: str) -> Progress:
    """How far the player's match has come, if it is recorded and can be read."""
    at = event.rounds[round_]
    if table := at.seated.get(player):
        with suppress(BrokenChainError):
            place, visit = Place(event, at, table), ledgers.tournaments.visit
            return await visit(place, lambda e: penalties.progress(e.match)) or Progress()
    return Progress()


async def give(
    ledgers: Ledgers, event: Tournament, request: rpc.GivePenaltyRequest, who: Recorder
) -> rpc.GivePenaltyResponse:
    """Penalise a player away from any recorded match, as for lateness or in a draft."""
    response, request_id = rpc.GivePenaltyResponse(), requests.request_id(request.request_id)
    round_ = event.paired(request.round)
    asked = asked_for(await scheduler.run(event.player, note(request.player, "The name")), request)
    async with ledgers.holding(event, [asked.player]):
        ledger = await ledgers.read(event, [asked.player])
        recorded = await progress(ledgers, event, round_.number, asked.player)

        def weigh(event: Tournament) -> list[Change]:
            weighed = penalties.weigh(event, round_, asked, ledger.offences, ledger.doubts())
            if weighed.advice:
                level = event.level(round_)
                response.suggestion.CopyFrom(docket_messages.suggestion(weighed.advice, level))
            if request.dry_run:
                response.objection = weighed.objection
                return []
            change = weighed.change(event, who, recorded)
            if isinstance(change, Referred) and not request.refer:
                raise NotPermittedError(change.note)
            return [change]

        event = await ledgers.tournaments.change(event.name, who, weigh, request_id)
    if request.dry_run:
        return response
    entry = event.requests.get(who.request_key(request_id), event.length)
    if entry in event.referrals:
        response.referral.CopyFrom(call_messages.referral(event, event.referrals[entry]))
        return response
    own = [e for e in event.offences.values() if e.player == asked.player]
    if not (own := [each for each in own if each.entry == entry or not request_id]):
        raise ApiError(Reason.REQUEST_ID_REUSED, "That request id gave no penalty that stands.")
    response.penalty.CopyFrom(docket_messages.penalty(own[-1]))
    response.notes.extend(await update_tables(ledgers, event, [asked.player], [own[-1].entry]))
    return response


async def decide(
    ledgers: Ledgers, event: Tournament, request: rpc.DecideReferralRequest, who: Recorder
) -> rpc.DecideReferralResponse:
    """A penalty is weighed again, because the player's record or table may have changed."""
    number, reason = request.entry, note(request.reason, "The reason")
    if number not in event.referrals:
        raise ApiError(Reason.NOT_FOUND, f"Entry {number} of {event.name} is no referral.")
    if not request.uphold and not reason:
        raise requests.bad("Say why it is overturned.")
    proposed = event.referrals[number].referred.penalty if request.uphold else None
    is_overturned = not (request.uphold or event.referrals[number].referred.penalty)
    ruled = appeals.penalties(event, event.referrals[number]) if is_overturned else []
    own = {each.entry: each.player for each in ruled}
    if not set(request.strike) <= set(own):
        raise requests.bad("Only the penalties of a call that is overturned are struck with it.")
    struck = [each for each in own if each in request.strike]
    players = [proposed.player] if proposed else list({own[each] for each in struck})
    async with ledgers.holding(event, players):
        ledger = await ledgers.read(event, players)
        recorded = Progress()
        if proposed:
            recorded = await progress(ledgers, event, proposed.round, proposed.player)

        def decided(event: Tournament) -> list[Change]:
            if number not in event.referrals or event.referrals[number].decided:
                raise TournamentError(f"Referral {number} no longer waits for a decision.")
            if not proposed:
                strikes = (Struck(each, reason) for each in struck if each in event.offences)
                return [*strikes, Decided(number, request.uphold, reason)]
            level = note(request.level, "It") or str(Sanction(proposed.severity, proposed.turns))
            what = proposed.infraction, proposed.circumstance, level, reason or proposed.reason
            asked, round_ = (
                Asked(proposed.player, *what, proposed.deferred),
                event.rounds[proposed.round],
            )
            weighed = penalties.weigh(event, round_, asked, ledger.offences, ledger.doubts())
            given = weighed.change(event, who, recorded)
            return [given, Decided(number, True, reason, event.length + 1)]

        request_id = requests.request_id(request.request_id)
        event = await ledgers.tournaments.change(event.name, who, decided, request_id)
    referral = event.referrals[number]
    await answer_appellant(ledgers, event, referral, who)
    given = event.offences.get(referral.decided.penalty if referral.decided else 0)
    return rpc.DecideReferralResponse(
        referral=call_messages.referral(event, referral),
        penalty=docket_messages.penalty(given) if given else None,
        notes=await update_tables(ledgers, event, players, [given.entry] if given else ()),
    )


async def answer_appellant(
    ledgers: Ledgers, event: Tournament, appeal: Referral, who: Recorder
) -> None:
    """End the table's own request to appeal, now that the event's log has the appeal."""
    referred = appeal.referred

    def answer(cached: CachedMatch) -> None:
        if docket_messages.appellant(cached.match):
            calls.answer(cached.match, appeal.decided_at or appeal.time, who)

    round_ = event.rounds.get(referred.round)
    if round_ and referred.table in round_.tables and not referred.penalty:
        with suppress(BrokenChainError):
            await ledgers.tournaments.visit(Place(event, round_, referred.table), answer)


async def serve(
    ledgers: Ledgers, event: Tournament, request: rpc.ServePenaltyRequest, who: Recorder
) -> rpc.ServePenaltyResponse:
    player = str(await scheduler.run(event.player, note(request.player, "The name")))
    request_id, ledger = (
        requests.request_id(request.request_id),
        await ledgers.read(event, [player]),
    )
    shown = await tournament_messages.penalties(ledgers, event, ledger)
    own = [e for e in zip(ledger.offences, shown, strict=True) if request.entry in (0, e[0].entry)]
    served = [each for each, _ in own if each.served][::-1]
    due = [each for each, message in own if message.due_round]
    is_done = who.request_key(request_id) in event.requests
    found = served if request.undo != is_done else due or [each for each, _ in own if is_done]
    if not found:
        state = "is marked as served" if request.undo else "is still to be served by hand"
        raise TournamentError(f"No {'such ' * bool(request.entry)}penalty of {player}'s {state}.")
    marked = [Served(*found[0].key, not request.undo)]
    event = await ledgers.tournaments.change(event.name, who, lambda _: marked, request_id)
    return rpc.ServePenaltyResponse(
        penalty=docket_messages.penalty(replace(found[0], served=not request.undo)),
        notes=await update_tables(ledgers, event, [player]),
    )


async def strike(
    ledgers: Ledgers, event: Tournament, request: rpc.StrikePenaltyRequest, who: Recorder
) -> list[str]:
    """Take a penalty that `give` gave out of the ledger. Returns what that did to open tables."""
    reason = note(request.reason, "The reason")
    if not reason:
        raise requests.bad("Say why the penalty is struck.")
    players = []

    def struck(event: Tournament) -> list[Change]:
        if request.entry not in event.offences:
            message = f"Entry {request.entry} of {event.name} is no penalty that stands."
            raise ApiError(Reason.NOT_FOUND, message)
        offence = event.offences[request.entry]
        if who.role is not Role.HEAD_JUDGE and not offence.judge.is_same(who):
            raise NotPermittedError("Only the judge who gave it, or the head judge, can strike it.")
        appealed = any(appeals.is_of(event, e, request.entry) for e in event.referrals.values())
        if who.role is not Role.HEAD_JUDGE and appealed:
            raise NotPermittedError("It has been appealed, so only the head judge can strike it.")
        players.append(offence.player)
        return [Struck(request.entry, reason)]

    await ledgers.tournaments.change(event.name, who, struck, f"strike {request.entry}")
    return await update_tables(ledgers, event, players)


async def declare_at(
    deps: Dependencies,
    place: Place,
    caller: Grant,
    asked: Sequence[judge_pb2.Line],
    run: Callable[..., Awaitable[Answers]],
    work: Callable[[CachedMatch], Answers],
) -> Answers:
    """Declare lines at a table, and follow up whatever they do to its players' penalties.

    `run` does the work on the table's match, as `Servicer.on` does.
    """
    require_match(caller, place.match)
    weighs = caller.who.judges and await scheduler.run(_may_penalise, asked)
    changed = False

    def watched(cached: CachedMatch) -> Answers:
        nonlocal changed
        before = _waiting(cached.match)
        answers = work(cached)
        changed = before != _waiting(cached.match)
        return answers

    async with deps.ledgers.holding(place.event, place.players if weighs else ()):
        answers = await run(watched, with_ledger=weighs)
    notes = await update_tables(deps.ledgers, place.event, place.players) if changed else []
    for each in notes if caller.who.judges else ():
        answers[-1].entry.verdict.findings.add(outcome=match_pb2.OUTCOME_LEGAL, message=each)
    return answers


def _may_penalise(asked: Sequence[judge_pb2.Line]) -> bool:
    """Whether a text might give a penalty.

    It errs towards yes, because a verb is read loosely and may stand inside a proposal.
    """
    return any(PENALTY.name in fold.__wrapped__(requests.line_text(line)) for line in asked)


def _waiting(match: Match) -> list[tuple[int, str]]:
    """The match's penalties that are for another match, in a form that an amend leaves alone."""
    return [(each.time, each.player) for each in offences(match) if each.deferred]


async def after_import(ledgers: Ledgers, matches: Collection[str]) -> list[str]:
    """Bring open tables into line with the penalties that imported matches brought along."""
    players: dict[str, set[str]] = {}
    for name in matches:
        if place := await ledgers.tournaments.place(name):
            players.setdefault(place.event.name, set()).update(place.players)
    notes = []
    for name, whose in players.items():
        notes += await update_tables(ledgers, await ledgers.tournaments.get(name), whose)
    return notes


async def update_tables(
    ledgers: Ledgers, event: Tournament, players: Collection[str], given: Collection[int] = ()
) -> list[str]:
    """After these players' ledger has changed, carry penalties into and out of their open tables.

    `given` has the entries of the penalties that changed it, which reach a match even in play.
    Returns a sentence for each table that changed, and for each that a judge has to put right. Two
    logs share no commit, so if the service stops first, the floor shows what is left to do.
    """
    notes: list[str] = []
    opened, whose = await ledgers.tournaments.opened(event), set(players)
    for place in opened:
        if whose.isdisjoint(place.players):
            continue
        async with ledgers.holding(event, place.players):
            latest = await ledgers.tournaments.get(event.name)
            ledger = await ledgers.read(latest, place.players)
            if ledger.damaged:
                continue  # A carried penalty may come from the match that cannot be read.
            with suppress(BrokenChainError):
                update = partial(_update, place, ledger, given)
                done = await ledgers.tournaments.visit(place, update)
                changed, said = done or (False, [])
                notes += said
                # A match that was decided or revived moves the opponent's waiting penalties too.
                whose.update(place.players if changed else ())
    return notes


def _update(
    place: Place, ledger: Ledger, given: Collection[int], cached: CachedMatch
) -> tuple[bool, list[str]]:
    match, due = cached.match, ledger.due.get(place.match, [])
    if carried.bring_up_to_date(match, due):
        serves = listing([f"{each.player}'s {each.sanction}" for each in due], "and")
        where = place.title.capitalize()
        return True, [f"{where} had not begun, and now serves {serves or 'no penalty'}."]
    seats = {player: seat for seat, player in match.tournament.players.items()}
    taken = carried.take_in(match, due, given)
    notes = [
        f"{each.player}'s {each.sanction} has taken effect at {place.title}." for each in taken
    ]
    notes += tournament_messages.not_due(place, match, ledger)
    return bool(taken), notes + [
        f"{each.player}'s {each.sanction} is due at {place.title}, which has begun. The head judge"
        f" enters it there: `judge penalty {seats[each.player]} {each.infraction}; level"
        f" {each.sanction}; carried`."
        for each in carried.missing(match, due)
        if not (match.timeline.state.winner or each.served)
    ]
