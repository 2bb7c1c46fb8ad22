"""What every database must do. Each test runs against SQLite and against PostgreSQL."""

import asyncio
import sqlite3
from contextlib import closing

import psycopg
import pytest

from support.postgres import sql
from tablejudge.store import chain
from tablejudge.store.database import open_database
from tablejudge.store.errors import PositionTakenError, StoreError
from tablejudge.store.store import Store


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened


def begin(stream, *bodies):
    return chain.extend(stream, None, bodies or [b"x"])


def change(location, statement):
    if isinstance(location, str):
        return sql(location, f"SET search_path = tablejudge; {statement}")
    with closing(sqlite3.connect(location)) as raw:
        return raw.executescript(statement)


def test_links_come_back_byte_for_byte_after_reopening(location):
    links = begin('match/Zoë\'s "1"; --', b"", bytes(range(256)), b"\xff" * 3_000_000)
    with closing(open_database(location)) as database:
        assert database.append([links[:1], links[1:]]) == [None, None]
    with closing(open_database(location)) as database:
        assert database.read(links[0].stream) == links
        assert database.read(links[0].stream, 2) == links[2:]
        assert database.lengths(["other", links[0].stream, "a\0b"]) == [0, 3, 0]
        assert database.read("other") == database.read("a\0b") == []


@pytest.mark.parametrize("size", [2, 1_000])
def test_a_batch_lands_whole_or_not_at_all_and_spares_its_neighbours(database, size):
    taken, many = begin("taken"), begin("many", *[b"x"] * size)
    database.append([taken])
    batches = [begin("z"), [*many, *begin("taken")], begin("gap", b"1", b"2")[1:], begin("a")]
    errors = database.append(batches)
    assert [isinstance(each, PositionTakenError) for each in errors] == [False, True, True, False]
    assert database.names() == ["a", "taken", "z"]
    assert database.read("taken") == taken
    assert database.append([[*many, *begin("new")], []]) == [None, None]
    assert database.lengths(["many", "new"]) == [size, 1]


def test_names_are_listed_by_prefix_and_in_code_point_order(database):
    names = ["m/B", "m/a", "m/a/1", "m/a/2", "m/a_", "m/é", "m0", "n%"]
    database.append([begin(name, b"first", b"second") for name in reversed(names)])
    assert database.names() == names
    assert database.names("m/a/") == ["m/a/1", "m/a/2"]
    assert database.names("m/a_") == ["m/a_"]
    assert database.names("%") == database.names("z") == database.names("m\0") == []

    def page(prefix, after, limit):
        links = database.first_links(prefix, after, limit)
        assert all(link.body == b"first" for link in links)
        return [link.stream for link in links]

    assert page("m/", "", 2) == ["m/B", "m/a"]
    assert page("m/", "m/a", 9) == page("m/", "m/a\0", 9) == names[2:6]
    assert page("m/a", "m/", 2) == ["m/a", "m/a/1"]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET body = salt",
        "DELETE FROM entries WHERE position = 2",
        "INSERT INTO entries SELECT stream, 4, salt, body, hash FROM entries WHERE position = 1",
    ],
)
def test_the_database_itself_refuses_changes(location, database, statement):
    links = begin("s", b"1", b"2")
    database.append([links])
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError), match="append-only"):
        change(location, statement)
    assert database.read("s") == links


def test_a_reader_sees_one_moment_and_cannot_write(location, database):
    database.append([begin("before")])
    with closing(open_database(location, read_only=True)) as reader:
        database.append([begin("after")])
        assert reader.names() == ["before"]
        with pytest.raises(StoreError, match=r"read-?only"):
            reader.append([begin("other")])


def test_a_reader_creates_nothing(location):
    for _ in range(2):
        with pytest.raises(StoreError, match=r"no such file|not a Tablejudge database"):
            open_database(location, read_only=True)


def test_a_later_format_is_refused(location):
    open_database(location).close()
    on_server = isinstance(location, str)
    change(location, "UPDATE format SET version = 2" if on_server else "PRAGMA user_version = 2")
    with pytest.raises(StoreError, match=r"format 2 .* upgrade"):
        open_database(location)


def test_of_racing_appends_exactly_one_lands_in_each_stream(location):
    """On PostgreSQL the racers are three stores that open a new database at the same moment."""

    async def race():
        count = 3 if isinstance(location, str) else 1
        stores = await asyncio.gather(*(Store.open(location) for _ in range(count)))
        tries = [
            (stores[racer % count], begin(f"s{n if racer % 2 else 39 - n}", b"%d" % racer, b"2"))
            for n in range(40)
            for racer in range(3)
        ]
        appends = (store.append(links) for store, links in tries)
        results = await asyncio.gather(*appends, return_exceptions=True)
        assert {type(each) for each in results} == {type(None), PositionTakenError}
        won = [links for (_, links), error in zip(tries, results, strict=True) if not error]
        assert len(won) == 40
        assert [await stores[-1].read(links[0].stream) for links in won] == won
        for store in stores:
            await store.close()

    asyncio.run(race())


def test_subscribers_hear_of_each_stream_that_grew(location):
    class Ear(asyncio.Queue):
        def grew(self, *news):
            self.put_nowait(news)

        def missed(self):
            pass

    async def listen():
        store, ear = await Store.open(location), Ear()
        store.subscribe(ear)
        await store.append([*begin("a", b"1", b"2"), *begin("b")])
        with pytest.raises(PositionTakenError):
            await store.append(begin("b"))
        await store.append(begin("c"))
        assert [await ear.get() for _ in range(3)] == [("a", 2), ("b", 1), ("c", 1)]
        assert await asyncio.gather(*map(store.length, "abad")) == [2, 1, 2, 0]
        await store.close()

    asyncio.run(listen())
