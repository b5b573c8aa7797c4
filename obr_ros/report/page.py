"""Templates to pages that need nothing beside them. Every value is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from obr_ros.report.words import clock, number, rate


def write_page(path: Path, template: str | Path, **values: Any) -> None:
    """`template` is one of ours by name, or the path of another package's, which may extend and import ours."""
    loaders = [FileSystemLoader(template.parent)] if isinstance(template, Path) else []
    loader = ChoiceLoader([*loaders, PackageLoader("obr_ros.report")])
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters.update(clock=clock, number=number, rate=rate)
    with path.open("w", encoding="utf-8", errors="replace") as file:  # a file's name need not be valid text
        file.writelines(pages.get_template(Path(template).name).generate(values))
