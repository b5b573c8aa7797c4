"""A table as spreadsheets save it: any of three separators, notes above the header, local ways to write a time."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_LABEL_BYTES, MOST_LABEL_ROWS
from obr_ros.io.files import read_up_to

SEPARATORS = ",;\t"
HEADER_ROWS = 200  # the header is among the first so many
TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)(?:\s*s)?", re.IGNORECASE)
FRAME = re.compile(r"\d+([.,]\d+)?(e\+?\d+)?", re.IGNORECASE)  # numpy.savetxt writes 9.98e+02
DECIMAL = re.compile(r"[\d:]*([.,])\d+")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")

Roles = Mapping[str, Collection[str]]  # what a column is for, and the headings that it may have


def folded(text: str) -> str:
    """The same whatever the case, and however an accent was typed."""
    return unicodedata.normalize("NFKC", text).casefold()


def heading(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", folded(text)))


@dataclass(frozen=True)
class Row:
    where: str
    cells: Mapping[str, str]  # by role
    extra: Mapping[str, str]  # the other columns, by heading
    decimal_marks: Collection[str]  # those that cannot be a thousands separator in this sheet

    def text(self, role: str) -> str:
        if not self.cells[role]:
            raise ObrError(f"{self.where}: the {heading(role)} is empty. Fill it in on every row.")
        return self.cells[role]

    def number(self, role: str) -> float:
        text = self.text(role)
        if (grouped := THOUSANDS.fullmatch(text)) and not (role.endswith("_s") and grouped[1] in self.decimal_marks):
            raise ObrError(
                f"{self.where}: '{text}' may be a decimal or a number in thousands. "
                "Use one decimal mark throughout, and no thousands separator."
            )
        if role.endswith("frame") and not (FRAME.fullmatch(text) and parse_time(text, self.where).is_integer()):
            raise ObrError(f"{self.where}: '{text}' is not a frame number. Count whole frames from 0.")
        return parse_time(text, self.where)


def parse_time(text: str, where: str) -> float:
    if match := TIME.fullmatch(text):
        hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in match.groups())
        if not (match[2] and seconds >= 60) and not (match[1] and minutes >= 60):
            return 3600 * hours + 60 * minutes + seconds
    raise ObrError(f"{where}: '{text}' is not a time from the recording's start. Write it as 83.5 or 1:23.5.")


@dataclass(frozen=True)
class Sheet:
    roles: Collection[str]
    headings: list[str]
    preamble: list[list[str]]  # the rows above the header
    rows: list[Row]


def read_sheet(path: Path, roles: Roles, is_header: Callable[[Collection[str]], bool], expected: str) -> Sheet:
    """The header is the first row whose roles satisfy `is_header`."""
    role_of = {name: role for role, names in roles.items() for name in names}
    try:
        text = io.TextIOWrapper(io.BytesIO(read_up_to(path, MOST_LABEL_BYTES)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise ObrError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from None
    if text.count("\n") > MOST_LABEL_ROWS + HEADER_ROWS:
        raise ObrError(f"{path} has more than {MOST_LABEL_ROWS:,} rows, the limit. Split it into several files.")
    for separator in SEPARATORS:
        for at, line in enumerate(islice(_lines(path, text, separator), HEADER_ROWS)):
            if is_header(found := [role_of[name] for name in map(heading, line) if name in role_of]):
                lines = list(_lines(path, text, separator))
                return Sheet(
                    found, [heading(cell) for cell in line], lines[:at], _rows(path, lines, at, role_of, separator)
                )
    raise ObrError(f"{path} has no header row that we know. Expected {expected}.")


def _lines(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    table = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from ([cell.strip() for cell in line] for line in table)
    except csv.Error as error:
        raise ObrError(f"{path}, line {table.line_num}: {error}. Check its quotes.") from None


def _rows(path: Path, lines: list[list[str]], at: int, role_of: Mapping[str, str], separator: str) -> list[Row]:
    headings = [heading(cell) for cell in lines[at]]
    seen: dict[str, str] = {}
    for name in filter(None, headings):
        if (role := role_of.get(name, name)) in seen:
            raise ObrError(f"{path}, row {at + 1}: the columns '{seen[role]}' and '{name}' say the same. Rename one.")
        seen[role] = name
    cells = (cell for line in lines[at:] for name, cell in zip(headings, line, strict=False) if name in role_of)
    marks = {match[1] for cell in cells if (match := DECIMAL.fullmatch(cell)) and not THOUSANDS.fullmatch(cell)}
    decimal_marks = set() if len(marks) > 1 else marks or {".", ","} - {separator}
    rows = []
    for number, line in enumerate(lines[at + 1 :], at + 2):
        where = f"{path}, row {number}"
        if not any(line) or line == lines[at]:
            continue
        if any(line[len(headings) :]):
            raise ObrError(
                f"{where}: it has more cells than the header. Put quotes around any '{separator}' in a cell."
            )
        if any(cell.count("\n") and cell.count(separator) >= len(headings) - 1 for cell in line):
            raise ObrError(f"{where}: a quote is not closed, and swallows the rows below it.")
        pairs = list(zip(headings, line + [""] * len(headings), strict=False))
        known = {role_of[name]: cell for name, cell in pairs if name in role_of}
        extra = {name: cell for name, cell in pairs if name and cell and name not in role_of}
        rows.append(Row(where, known, extra, decimal_marks))
    return rows
