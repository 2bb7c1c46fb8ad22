"""The buttons with which a table is recorded. They are likely lines, and not all are legal."""

from . import completing, next_moves, open_questions, seat_moves, unnamed_cards


class Buttons:
    pending = staticmethod(next_moves.pending)
    moves = staticmethod(next_moves.moves)
    seat_moves = staticmethod(seat_moves.moves)
    offers = staticmethod(open_questions.offers)
    hides_question = staticmethod(open_questions.hides_question)
    passed_over = staticmethod(open_questions.passed_over)
    unnamed = staticmethod(unnamed_cards.unnamed)
    complete = staticmethod(completing.complete)
