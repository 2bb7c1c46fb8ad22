"""A table match never invents knowledge, and loses no more than it must."""

import pytest

from support import matches, scenarios

LISTED = matches.SEATS + "deck A: Driftwood Sabre + 2 Skipping Stone + 8 Pebble Toss\n"


def test_an_unseen_move_weakens_a_known_hand():
    scenarios.play(f"""{matches.TABLE}
        set A deck 0
        set A hand Breaker + Breaker + Undertow
        A end; arsenal ?
        show A hand Breaker     #= 1
        show A hand Undertow    #= 0
        show A arsenal Breaker  #= 0
        B end
        A play Undertow; from arsenal  #! illegal costs 1
        show A hand Breaker     #= 2
    """)


def test_a_hand_is_known_again_when_intimidated_cards_return():
    scenarios.play(f"""{matches.TABLE}
        set B hand Breaker + Undertow
        A play Marsh Howl; pitch red
        resolve
        show B hand Breaker  #= 0
        A end
        show B hand Breaker  #= 1
    """)


def test_pitch_goes_under_the_deck_as_an_unordered_batch():
    lines = f"""{matches.TABLE}
        set A deck 0
        set A hand Breaker + Skipping Stone + Undertow + Keystone + Keystone + Keystone
        A play Breaker; pitch Skipping Stone + Undertow
    """
    scenarios.play(f"""{lines}
        A end
        show A hand            #= 4
        show A hand Undertow   #= 0
        show A deck Undertow   #= 0
    """)
    scenarios.play(f"""{lines}
        A end; bottom Undertow + Skipping Stone
        show A hand Undertow         #= 1
        show A deck Skipping Stone   #= 1
    """)


def test_a_card_missing_from_a_known_hand_accuses_the_record():
    scenarios.play(f"""{matches.TABLE}
        set A hand Breaker + Undertow
        A play Skipping Stone  #! contradiction
        show A hand            #= 1
        show A hand Breaker    #= 0
        show A deck            #= 30
    """)


def test_a_decklist_bounds_what_can_be_played():
    scenarios.play(f"""{LISTED}policy: enforce
        show A deck            #= 6
        show A hand Pebble Toss  #= 2
        A play Beachcomb       #! contradiction
        A play sk
        A play sk
        A play Skipping Stone  #! contradiction
        A use Oyster Knife     #! contradiction decklist
        show A deck Pebble Toss  #= 6
    """)


def test_a_position_moves_a_decklists_cards_and_makes_none():
    scenarios.play(f"""{LISTED}
        set A hand Skipping Stone
        show A deck  #= 9
        set A deck 3
        set A graveyard Skipping Stone + Pebble Toss
        show A deck  #= 3
        set A arsenal Skipping Stone  #! contradiction too few
    """)


def test_see_corrects_a_count_only_under_record():
    scenarios.play(f"""{matches.TABLE}
        see A hand 4
        see A hand 6  #! contradiction
        show A deck   #= 28
        see A hand 1  #! contradiction
        show A hand   #= 1
    """)
    scenarios.play(f"""policy: enforce\n{matches.TABLE}
        see B life 3  #! contradiction
        show B life   #= 20
    """)


@pytest.mark.parametrize("cards", ["table", "dealt"])
def test_a_position_keeps_equipment_out_of_the_deck_and_swaps_with_unnamed_cards(cards):
    listed = LISTED.replace("Driftwood Sabre", "Wicker Helm + Driftwood Sabre")
    scenarios.play(f"""{listed}cards: {cards}
        deck B: 9 Keystone
        set A arena Driftwood Sabre
        show A deck  #= 6
        set A deck 8
        set A hand Skipping Stone + Skipping Stone
        show A deck Pebble Toss        #= 8
        show A elsewhere Wicker Helm   #= 1
    """)
