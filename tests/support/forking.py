"""Starts `tablejudge serve` again and again, without the imports that take most of a start.

It is run as a process. For each line of input, a JSON list of a log file, a database and a number
of workers, it forks the real command and prints its id, and prints again when that has ended.
"""

import gc
import json
import os
import sys
from importlib import import_module

from tablejudge.judge.cli import main
from tablejudge.judge.service.transport import routes
from tools.bench import games

if __name__ == "__main__":
    for name in (
        "tablejudge.store.postgres",
        "uvicorn.lifespan.off",
        "uvicorn.protocols.http.auto",
    ):
        import_module(name)
    routes.services()
    for seed in range(3):
        games.play(games.PRACTICE, seed)  # It compiles the cards.
    gc.freeze()
    for request in sys.stdin:
        log, db, workers = json.loads(request)
        if not (child := os.fork()):
            os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
            main.serve.serve(db, port=0, web_port=0, workers=workers)
            sys.exit()
        print(child, flush=True)
        print(os.waitpid(child, 0)[1], flush=True)
