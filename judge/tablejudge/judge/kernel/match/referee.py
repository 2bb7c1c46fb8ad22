"""Deciding one line: the game judges it, and the policy says whether it takes effect."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import structs

from tablejudge.judge.kernel import knowledge, mix, penalties
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Check, Finding, Outcome, Policy, Setup, Verdict
from tablejudge.judge.kernel.errors import RefusedError, SetupError, UnreadableError, WithheldError
from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, Audience, Origin, Step
from tablejudge.judge.kernel.game import Board, Game
from tablejudge.judge.kernel.ids import FIRST_ENTRY, NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.pinned import Pinned
from tablejudge.judge.kernel.names import Library, is_blend
from tablejudge.judge.kernel.records import Nonce
from tablejudge.judge.kernel.sheet import Speaker, Verb
from tablejudge.judge.kernel.state import State
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.kernel.wording import OBJECTS, Wording

NONCE = Verb("nonce", Speaker.SEAT, "SEAT nonce TEXT", "Add your own randomness to the deal.")

_WEIGHT = list(Outcome)
_LEGAL = Verdict()


@dataclass(slots=True)
class Decision:
    verdict: Verdict
    applied: bool = False
    steps: tuple[Step, ...] = ()
    wording: Wording | None = None
    partial: bool = False
    """A dry run stopped before something that the caller may not learn."""
    error: Exception | None = None
    """What broke, for a `failed` line. It may hold secrets."""

    def with_warnings(self, warnings: tuple[Finding, ...]) -> "Decision":
        findings = (*self.verdict.findings, *warnings)
        return replace(self, verdict=structs.replace(self.verdict, findings=findings))


def refusal(outcome: Outcome, message: str, error: Exception | None = None) -> Decision:
    return Decision(Verdict((Finding(outcome, message),)), error=error)


@dataclass(slots=True)
class Referee:
    """One match's game and pinned inputs. It holds no state."""

    game: Game
    setup: Setup
    pinned: Pinned = field(default_factory=Pinned)
    """Cards that the match has used. They keep their names and text when the catalogue changes."""
    again: bool = False
    """Set when lines are decided again.

    They were read once already, so naming a card that the match has used is no guess at a secret.
    """

    def library(self, state: State, seat: str | None = None) -> Library:
        """Today's cards, with the match's own versions of those that have changed or gone.

        With a `seat`, which is "" for an onlooker, only the versions that it has seen are added.
        Otherwise whether an old name can be read would tell it what the other seats hold.
        """
        library = self.game.library(self.setup)
        if self.pinned.are_in(library):
            return library
        changed = [
            card
            for key, card in self.pinned.cards.items()
            if key not in library.cards
            or (key not in state.definitions and card != library.cards[key])
            if card.traits and not is_blend(card)
        ]
        if changed and seat is not None and not self.again:
            things = state.things.values()
            seen = {e.card for e in things if e.audience == EVERYONE or seat in e.audience}
            seen.update(*(each.deck for each in self.setup.seats if each.name == seat))
            changed = [card for card in changed if card.key in seen]
        return library.with_cards(changed) if changed else library

    def table(
        self,
        state: State,
        entry: EntryNumber = NO_ENTRY,
        own_seat: str = "",
        sees: Callable[[Audience], bool] | None = None,
    ) -> Table:
        library = self.library(state, own_seat if own_seat or sees else None)
        return Table(
            state, self.setup, self.game.sheet, library, entry=entry, own_seat=own_seat, sees=sees
        )

    def board(self, state: State) -> Board:
        """Describing a state needs no catalogue: the match has pinned its cards."""
        t = Table(state, self.setup, self.game.sheet, Library((), {}))
        if t.over and (ruled := t.latest(penalties.RuledResult)):
            status = f"The match is over: {penalties.result(state.winner)}, by {ruled.cause}."
            return Board(status, brief=status)
        if awaited := awaited_nonces(t):
            prompt = f"A nonce is due from {listing(awaited, 'and')}."
            return Board("Nothing is dealt yet.", tuple(awaited), prompt)
        return self.game.board(t)

    def opening(self, entry: EntryNumber = FIRST_ENTRY) -> tuple[Step, ...]:
        t = self.table(State(), entry)
        try:
            self.game.set_up(t)
            if self.setup.dealt and not self.setup.after_nonces:
                self.game.deal(t)
        except RefusedError:
            raise SetupError(f"The match cannot be set up. {t.findings[-1].message}") from None
        return t.steps()

    def decide(
        self,
        state: State,
        declaration: Declaration,
        entry: EntryNumber,
        own_seat: str = "",
        sees: Callable[[Audience], bool] | None = None,
    ) -> Decision:
        """Judge a line. With `sees`, it is a dry run that stops at the first thing hidden."""
        try:
            return self._decide(self.table(state, entry, own_seat, sees), declaration)
        except UnreadableError as error:
            return refusal(Outcome.UNREADABLE, str(error))
        except Exception as error:
            # The line must still reach the log, and other matches must go on.
            message = "The engine broke on this line, and nothing changed. Please report it."
            return refusal(Outcome.FAILED, message, error)

    def _decide(self, t: Table, declaration: Declaration) -> Decision:
        t.line = Wording(declaration.actor, declaration.verb)
        refused = partial = False
        try:
            self._carry_out(t, declaration)
        except RefusedError:
            refused = True
        except WithheldError:
            partial = True
        verdict = _verdict(t)
        wrong = verdict.outcome in (Outcome.ILLEGAL, Outcome.CONTRADICTION)
        if refused or (wrong and self.setup.policy is Policy.ENFORCE):
            return Decision(verdict)
        if declaration.actor == JUDGE and declaration.has("reason"):
            t.line.confide("reason", declaration.single("reason"), NOBODY, "withheld")
        return Decision(verdict, True, t.steps(), t.line, partial)

    def _carry_out(self, t: Table, declaration: Declaration) -> None:
        awaited = awaited_nonces(t)
        if declaration.verb == NONCE.name:
            if declaration.actor not in awaited:
                t.refuse(f"The dealer is not waiting for a nonce from {declaration.actor}.")
            text = declaration.only("any text without `+` or `;`")
            t.line.say(OBJECTS, text)
            t.because(f"{declaration.actor} gave a nonce", origin=Origin.DECLARED)
            t.put(Nonce(declaration.actor, text))
            if len(awaited) == 1:
                self.game.deal(t)
        elif (declaration.actor, declaration.verb) == (JUDGE, penalties.PENALTY.name):
            penalties.give(t, declaration, self.game)
        elif (declaration.actor, declaration.verb) == (JUDGE, penalties.AWARD.name):
            penalties.award(t, declaration)
        elif (declaration.actor, declaration.verb) == (JUDGE, mix.MIX.name):
            mix.mix(t, declaration)
        elif awaited:
            t.refuse(f"Nothing is dealt yet: a nonce is due from {listing(awaited, 'and')}.")
        elif t.over and (ruled := t.latest(penalties.RuledResult)):
            if declaration.verb != "resolve":  # With nothing pending it is legal in every game.
                t.refuse(f"The match was ended by {ruled.cause}. A judge can take that back.")
        else:
            self.game.decide(t, declaration)
            knowledge.settle(t)


def _verdict(t: Table) -> Verdict:
    defaults = t.defaults()
    if not (defaults or t.findings):
        return _LEGAL
    findings = sorted(t.findings, key=lambda each: -_WEIGHT.index(each.outcome))
    checks = [Check(e.text, e.question, e.correction, e.assumes_no) for e in defaults if e.question]
    return Verdict(tuple(findings), tuple([e.text for e in defaults]), tuple(checks))


def awaited_nonces(t: Table) -> list[str]:
    if not t.setup.after_nonces:
        return []
    given = {nonce.seat for nonce in t.all(Nonce)}
    return [seat for seat in t.seats if seat not in given]
