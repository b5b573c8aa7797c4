"""One sqlite3 file of a rosbag2."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from obr_ros.core.limits import MOST_RECORD_BYTES
from obr_ros.io.bag.packing import TOO_LARGE
from obr_ros.io.bag.records import DamageError, Record, Topic
from obr_ros.io.files import inside

# NULL stands for a message that is too large, so that it is never loaded.
MESSAGES = f"SELECT topic_id, timestamp, CASE WHEN length(data) <= {MOST_RECORD_BYTES} THEN data END FROM messages"


def index(path: Path) -> Counter[Topic] | None:
    with suppress(sqlite3.Error, KeyError), closing(_connect(path)) as database:
        topics, counts = _topics(database), Counter[Topic]()
        for topic_id, count in database.execute("SELECT topic_id, count(*) FROM messages GROUP BY topic_id"):
            counts[topics[topic_id]] += count
        return counts
    return None


def records(path: Path) -> Iterator[Record]:
    try:
        with closing(_connect(path)) as database:
            topics = _topics(database)
            for topic_id, time_ns, data in database.execute(MESSAGES):
                if data is None:
                    raise DamageError(TOO_LARGE)
                yield Record(topics[topic_id], time_ns / 1e9, data)
    except (sqlite3.Error, KeyError, TypeError) as error:
        raise DamageError(f"is cut off or damaged ({error})") from None


def _connect(path: Path) -> sqlite3.Connection:
    # After a power cut the newest messages are in the write-ahead log, which `immutable` would pass over.
    path = path.resolve()
    log, _, _ = (inside(path.parent, f"{path.name}-{ending}") for ending in ("wal", "shm", "journal"))
    mode = "mode=ro" if log.is_file() and log.stat().st_size else "immutable=1"
    database = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)
    database.execute("PRAGMA writable_schema=ON")  # or SQLite refuses a file that is shorter than its header says
    database.set_authorizer(_tables_only)
    return database


def _tables_only(action: int, _: str | None, __: str | None, ___: str | None, view: str | None) -> int:
    """A view is a query of the file's own making, which need never end."""
    return sqlite3.SQLITE_DENY if view else sqlite3.SQLITE_OK


def _topics(database: sqlite3.Connection) -> dict[int, Topic]:
    return {key: Topic(name, kind) for key, name, kind in database.execute("SELECT id, name, type FROM topics")}
