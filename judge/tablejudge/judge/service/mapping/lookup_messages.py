"""The messages of questions that need no recorded match."""

from collections.abc import Sequence
from dataclasses import replace

from tablejudge.judge.desk.inquiry.work_back import LineOfPlay, WorkedBack
from tablejudge.judge.kernel.ids import NO_ENTRY
from tablejudge.judge.service.mapping import match_messages
from tablejudge.v1 import lookup_pb2 as rpc


def worked_back(found: WorkedBack, assumed: Sequence[str]) -> rpc.WorkBackResponse:
    response = rpc.WorkBackResponse(complete=found.complete, assumed=assumed)
    for total, lines in found.lines.items():
        response.totals.add(total=total, lines=map(_line_of_play, lines))
    if found.question:
        response.question.text = found.question
        for statement, total in found.answers.items():
            response.question.answers.add(statement=statement, total=total)
    return response


def _line_of_play(line: LineOfPlay) -> rpc.LineOfPlay:
    return rpc.LineOfPlay(
        supposes=line.supposes,
        slips=[each.text for each in line.left_out],
        right_total=line.sums.totals()[-1],
        changes=[
            match_messages.working(replace(each, entry=NO_ENTRY)) for each in line.sums.changes
        ],
        doubts=line.doubts,
        match_file=line.match_file,
    )
