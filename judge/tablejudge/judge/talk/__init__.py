"""Table talk: reading what players say as lines of notation. It knows no game.

`words` splits a `breath` into words. `hearing` and `mishearing` say what each may be, with `names`
and `card_words` for the cards, and `parsing` groups them into the phrases of a `grammar`, whose
rules are each an `automaton`. `plays` sorts the phrases into plays, and `search` has a game turn
each into lines, which it tries on a `scene`. `accounting` and then `grounds` hold each reading to
the words. A game describes its talk to `reader`.
"""
