"""Finding a card, as a judge who is told half of its name would."""

import pytest

from support.inquiries import call
from support.services import refused

pytestmark = pytest.mark.usefixtures("real_cards")


def names(cards):
    return list(dict.fromkeys(each.name.partition(" (")[0] for each in cards))


@pytest.mark.parametrize(
    "typed",
    ["command and conquer", "ARC159", "command_and_conquer_red", "CnC", "conquer comm"],
)
def test_a_card_is_found_by_any_of_its_names(service, typed):
    (found,) = call(service.head, "GetCard", name=typed).cards
    assert (found.card.name, found.automated) == ("Command and Conquer (red)", True)


def test_a_name_that_fits_several_cards_gives_the_choice(service):
    found = call(service.head, "GetCard", name="ironrot")
    assert not found.cards
    assert {"Ironrot Helm", "Ironrot Legs"} <= set(names(found.choices))
    with refused("NOT_FOUND", "Snatch"):
        call(service.head, "GetCard", name="Snacth")


def test_a_card_shows_its_legality(service):
    (found,) = call(service.head, "GetCard", name="Command and Conquer").cards
    status = {each.format: each.status for each in found.legality}
    assert (status["classic-constructed"], status["silver-age"]) == ("legal", "not legal")


def test_a_card_shows_the_rules_of_its_keywords(rules, service):
    found = call(service.head, "GetCard", name="Wartune Herald (red)")
    assert "CR 8.3.13" in [each.citation for each in found.keywords]


def test_a_search_keeps_to_its_filters(service):
    def search(**query):
        return names(call(service.head, "SearchCards", page_size=500, **query).cards)

    ninja = search(words="go again", card_class="ninja", type="attack action")
    assert {"Head Jab", "Leg Tap"} <= set(ninja)
    assert not {"Scar for a Scar", "Harmonized Kodachi", "Blackout Kick"} & set(ninja)
    assert search(words="bravo", type="hero", format="cc")[0] == "Bravo, Showstopper"
    assert "Command and Conquer" not in search(words="conquer", format="silver-age")
    assert search(words="comand and conquer")[0] == "Command and Conquer"
    assert "Debilitate" in search(words="crush", hero="Bravo")
    assert "Debilitate" not in search(words="crush", hero="Katsu")


def test_a_search_finds_a_misspelt_name_and_the_cards_of_a_sentence(service):
    def search(words):
        return set(names(call(service.head, "SearchCards", words=words).cards))

    assert search("comand and conquer") == {"Command and Conquer"}
    assert search("can I play Sink Below against Snatch") == {"Sink Below", "Snatch"}


def test_a_hero_is_offered_their_usual_weapons(service):
    found = call(service.head, "GetHero", hero="Katsu", format="cc")
    assert found.hero.name == "Katsu, the Wanderer"
    assert "Harmonized Kodachi" in names(found.usual_weapons)
    assert "Anothos" not in names([*found.usual_weapons, *found.other_weapons])
