"""The heroes that a new match can seat."""

from .cards import catalogue


def names() -> list[str]:
    cards = catalogue.practice_library().cards | catalogue.installed_library().cards
    # Compiling every card to learn its types would take seconds.
    return sorted(
        key for key, card in cards.items() if "Hero" in dict(card.traits).get("types", "").split()
    )
