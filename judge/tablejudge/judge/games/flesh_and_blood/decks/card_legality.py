"""Whether a card may be played in a format on a day: its printings and the ban lists (TRP 7, 8).

Where the catalogue cannot answer, the finding says so. It is never taken for a yes.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tablejudge.judge.kernel.facts import Definition

from ..cards import catalogue
from ..cards.card import card_of
from ..cards.catalogue import UPDATE, Catalogue
from ..cards.standing import Printing, Standing, Status
from .bans import BanList
from .formats import Format

_RULE = "TRP 7"
_RESTRICTIONS = (Status.RESTRICTED, Status.RESTRICTED_BY_NAME)


class Finding(NamedTuple):
    message: str
    rule: str
    certain: bool = True
    """False if it is about a check that could not be made."""


@dataclass(frozen=True)
class CardLegality:
    format: Format
    source: Catalogue
    bans: BanList

    # The lists as a whole

    @property
    def _is_invented(self) -> bool:
        """The practice cards have no rarities and no bans, so nothing about them is unknown."""
        return self.source is catalogue.practice()

    @cached_property
    def _has_release_dates(self) -> bool:
        return self.source.has_release_dates

    @property
    def _needs_lists(self) -> bool:
        played = self.format
        return not (played.limited or played.fixed or self.bans.stands_alone or self._is_invented)

    @property
    def _dated_until(self) -> datetime.date | None:
        return self.source.dated_until if self.format.title in self.source.dated_lists else None

    @property
    def _has_undated(self) -> bool:
        return self.format.title in self.source.ban_lists

    @property
    def _published(self) -> datetime.date | None:
        return self.source.published if self._has_undated else None

    @property
    def lists_date(self) -> datetime.date | None:
        """The last day that the ban lists in use are known to cover."""
        if not self._needs_lists:
            return self.bans.as_of
        dates = (self._dated_until, self._published)
        has_list = self._dated_until or self._has_undated
        return max(filter(None, (*dates, self.bans.as_of)), default=None) if has_list else None

    @property
    def lists(self) -> str:
        """A sentence that names the ban lists in use, and their date."""
        source, as_of = self.source.source, self.bans.as_of
        if self.bans.stands_alone:
            return f"The ban list is the organiser's own{f', as of {as_of}' if as_of else ''}."
        if not self._needs_lists:
            day = f", as of {self.source.date}" if self.source.date else ""
            return f"No ban list applies. The cards are from {source}{day}."
        if not (self._dated_until or self._has_undated):
            return f"There is no ban list for {self.format.title} in {source}."
        own = max(filter(None, (self._dated_until, self._published)), default=None)
        said = f"The ban lists are from {source}, " + (f"as of {own}" if own else "with no date")
        return said + (f", with the organiser's changes as of {as_of}." if as_of else ".")

    def gaps(self) -> Iterator[Finding]:
        """What cannot be checked for any card."""
        played, source = self.format, self.source
        if played.preconstructed:
            message = (
                "The list was not compared with the deck as it was sold, which the card data does"
                " not have. Compare it with the publisher's list."
            )
            yield Finding(message, played.rule, certain=False)
        if self._is_invented:
            return
        if self._needs_lists and (gap := self._gap_in_lists()):
            yield Finding(gap, _RULE, certain=False)
        if not (played.limited or played.fixed or self._has_release_dates):
            message = f"Release dates were not checked: {source.source} has none. Run {UPDATE}."
            yield Finding(message, _RULE, certain=False)
        if played.deck_rarities and not source.has_rarities:
            message = f"Rarity was not checked: {source.source} has none. Run {UPDATE}."
            yield Finding(message, played.rule, certain=False)
        if played.from_boosters and not source.sets:
            message = f"The set was not checked: {source.source} names none. Run {UPDATE}."
            yield Finding(message, played.rule, certain=False)
        elif played.from_boosters and not played.set:
            message = "No one booster set has all these cards. Name the set that was opened."
            yield Finding(message, played.rule, certain=False)

    def _gap_in_lists(self) -> str:
        day, dated, published = self.format.day, self._dated_until, self._published
        if not (self.format.has_lists and (dated or self._has_undated)):
            return (
                f"Bans and Living Legend status were not checked: {self.source.source} has no"
                f" list for {self.format.title} on {day}. Run {UPDATE}, or give the organiser's."
            )
        if dated and day <= dated:
            return ""
        if published and day < published:
            return (
                f"The bans of {day} are not known: {self.source.source} has those of {published},"
                f" without their history. Run {UPDATE}, or give the organiser's list."
            )
        known = self.lists_date
        if known and day <= known:
            return ""
        age = f"are of {known}" if known else "have no date"
        return (
            f"The ban lists {age}, and may have changed by {day}. Run {UPDATE}, or give the"
            " organiser's list with an `as of:` line."
        )

    # One card

    def findings(self, card: Definition, copies: int, of_name: int) -> Iterator[Finding]:
        """`of_name` counts the pool's copies in every colour."""
        played, standing = self.format, self.source.standing(card)
        if played.limited:
            yield from self._in_set(card, standing)
        elif not played.fixed:
            printed = self._in_print(card, standing)
            # The organiser's word on a card settles whatever the catalogue is unsure of.
            if printed and (printed.certain or card.key not in self.bans.statuses):
                yield printed
        ruled = self.bans.statuses.get(card.key, "legal" if self.bans.stands_alone else "")
        if ruled == "banned":
            yield Finding(f"{card.key} is banned by the organiser.", _RULE)
        elif ruled == "restricted" and copies > 1:
            message = f"{card.key} is restricted by the organiser to 1 copy, not {copies}."
            yield Finding(message, _RULE)
        elif not ruled:
            yield from self._on_lists(card, standing, copies, of_name)

    def _in_set(self, card: Definition, standing: Standing) -> Iterator[Finding]:
        played = self.format
        if not (played.from_boosters and played.set and self.source.sets) or fits_any_set(card):
            return
        sets = self.source.sets.get(card.key)
        printings = [each for each in standing.printings if each.set == played.set]
        if not sets:
            yield Finding(f"The sets of {card.key} are not known.", played.rule, certain=False)
        elif played.set not in sets:
            yield Finding(f"{card.key} is not in {played.set}.", played.rule)
        elif not played.extra_rarities:
            return
        elif printings and all(self._is_extra(each) for each in printings):
            message = f"{card.key} is an extra card in {played.set}, so it is in no limited pool."
            yield Finding(message, "TRP A.7")
        elif not printings and {"Majestic", *played.extra_rarities} & set(standing.rarities):
            message = f"{card.key} may be an extra card in {played.set}. Run {UPDATE}."
            yield Finding(message, "TRP A.7", certain=False)

    def _is_extra(self, printing: Printing) -> bool:
        return printing.expansion_slot or printing.rarity in self.format.extra_rarities

    def _in_print(self, card: Definition, standing: Standing) -> Finding | None:
        """Whether the format takes such a card, and whether it had been released by the day."""
        played, types = self.format, card_of(card).types
        allowed = played.deck_rarities if card_of(card).is_deck_card else played.arena_rarities
        if allowed and standing.rarities and not set(allowed) & set(standing.rarities):
            message = f"{card.key} has never been printed at {allowed[-1].lower()} or below."
            return Finding(message, played.rule)
        # The sources bar a young hero from a format that has since stopped taking them.
        was_let_in = played.hero == "any" and "hero" in types
        if played.title in standing.barred and not (was_let_in or card.key in self.bans.statuses):
            return Finding(f"{card.key} is not legal in {played.title}.", _RULE)
        if not self._has_release_dates or card.key in self.bans.statuses:
            return None
        printings = [each for each in standing.printings if not allowed or each.rarity in allowed]
        at_rarity = f" at {allowed[-1].lower()} or below" if allowed else ""
        return self._unreleased(card, printings, at_rarity)

    def _unreleased(
        self, card: Definition, printings: Sequence[Printing], at_rarity: str
    ) -> Finding | None:
        first = min((each.released for each in printings if each.released), default=None)
        if first and first <= self.format.day:
            return None
        if first and all(each.released for each in printings):
            return Finding(f"{card.key} was not released{at_rarity} until {first}.", _RULE)
        # Promos have no release dates, and the sources list some before they are out.
        message = f"Whether {card.key} had been released{at_rarity} by {self.format.day}"
        settle = f"If it had, give the organiser's list with `legal: {card.key}`."
        return Finding(f"{message} is not known. {settle}", _RULE, certain=False)

    def _on_lists(
        self, card: Definition, standing: Standing, copies: int, of_name: int
    ) -> Iterator[Finding]:
        title, statuses = self.format.title, self._statuses(standing)
        status = next((each for each in Status if each in statuses), None)
        since = f" since {statuses[status]}" if status and statuses[status] else ""
        if status is Status.LIVING_LEGEND:
            is_hero = "hero" in card_of(card).types
            what = "a Living Legend" if is_hero else "a Living Legend's signature weapon"
            yield Finding(f"{card.key} is {what}, so not legal in {title}.", "TRP 7.1")
        elif status is Status.BANNED and not since:
            yield self._banned_without_date(card, standing)
        elif status in (Status.BANNED, Status.SUSPENDED):
            yield Finding(f"{card.key} has been {status} in {title}{since}.", _RULE)
        elif status is Status.RESTRICTED_BY_NAME and of_name > 1:
            limit = f"to 1 copy among its colours, not {of_name}"
            yield Finding(f"{card.name} is restricted in {title} {limit}.", _RULE)
        elif status is Status.RESTRICTED and copies > 1:
            yield Finding(f"{card.key} is restricted in {title} to 1 copy, not {copies}.", _RULE)
        elif status is Status.RESTRICTED and of_name > copies and not since:
            message = f"{card.name} is restricted in {title}, perhaps to 1 copy among its colours."
            yield Finding(message, _RULE, certain=False)
        elif status is Status.DISPUTED:
            legal = f"{card.key} was legal in {title} on {self.format.day}"
            message = f"The sources do not settle whether {legal}."
            yield Finding(message, _RULE, certain=False)

    def _statuses(self, standing: Standing) -> dict[Status, datetime.date | None]:
        """The lists that a card is on that day, each with the day it went on, if that is known."""
        played = self.format
        announced = self._announced(standing)
        undated = [
            status
            for status, titles in (
                (Status.BANNED, standing.banned),
                (Status.RESTRICTED, standing.restricted),
            )
            if played.title in titles
        ]
        dated, published = self._dated_until, self._published
        if dated and (published is None or dated >= published):
            # The dated lists are the newer. One that never mentions the card may have missed it.
            if undated and not standing.has_history_in(played.title):
                return {Status.DISPUTED: None}
            return announced
        if dated and played.day <= dated:
            return announced
        if dated and announced and not undated:
            # A newer list does not have the card, so it came off on some day that is not known.
            return {Status.DISPUTED: None}
        if announced or not undated:
            return announced
        return {Status.DISPUTED if published and played.day < published else undated[0]: None}

    def _announced(self, standing: Standing) -> dict[Status, datetime.date | None]:
        played = self.format
        history = [
            each
            for each in standing.announcements
            if each.format == played.title and each.date >= played.lists_since
        ]
        found: dict[Status, datetime.date | None] = {}
        for each in history:
            if each.date > played.day:
                break
            if each.active:
                found.setdefault(each.status, each.date)
            else:
                for status in _RESTRICTIONS if each.status in _RESTRICTIONS else (each.status,):
                    found.pop(status, None)
        # A history that begins with a ban being lifted does not say when the ban began.
        if history and not history[0].active and played.day < history[0].date:
            found[Status.DISPUTED] = None
        return found

    def _banned_without_date(self, card: Definition, standing: Standing) -> Finding:
        """An undated list calls Living Legends and their weapons banned."""
        played, types = self.format, card_of(card).types
        if played.name == "classic-constructed" and "Living Legend" not in standing.banned:
            if "hero" in types:
                message = f"{card.key} is a Living Legend, so not legal in {played.title}."
                return Finding(message, "TRP 7.1")
            if "weapon" in types:
                why = "outright or as a Living Legend's signature weapon"
                return Finding(f"{card.key} is banned in {played.title}, {why}.", "TRP 7.1")
        return Finding(f"{card.key} is banned in {played.title}.", _RULE)


def fits_any_set(card: Definition) -> bool:
    """Its own text lets a player add it to any limited pool."""
    return "sealed deck or booster draft" in card_of(card).text
