"""Users' text in the tables that we write."""


def to_cell(text: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r", "'")) else text


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")
