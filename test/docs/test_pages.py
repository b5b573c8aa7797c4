"""What the manual names is there."""

import re

import pytest
from helpers.manual import PAGES, ROOT, Page, pages_with

from obr_ros import load_settings
from obr_ros.cli.params import as_markdown, as_yaml
from obr_ros.core import layout
from obr_ros.core.declare import flatten
from obr_ros.core.settings import Settings

SETTINGS = flatten(Settings())
every_page = pytest.mark.parametrize("page", PAGES, ids=str)


def test_the_default_file_and_the_parameter_reference_match_the_code():
    assert (ROOT / "config/default.yaml").read_text().splitlines() == list(as_yaml(Settings()))
    assert load_settings("default") == Settings()
    assert (ROOT / "docs/parameters.md").read_text("utf-8").endswith("\n".join(as_markdown(Settings())) + "\n")


def test_the_readme_lists_every_page():
    assert {f"docs/{path.name}" for path in ROOT.glob("docs/*.md")} <= set(Page(ROOT / "README.md").links())


def test_every_kind_of_alert_and_block_of_features_is_described():
    assert {*Settings().rules, "drowsiness", "not_monitored"} <= set(Page(ROOT / "docs/alerts.md").code())
    assert set(layout.BLOCKS) <= set(Page(ROOT / "docs/features.md").code())


@every_page
def test_links_lead_somewhere(page):
    for link in page.links():
        name, _, anchor = link.partition("#")
        target = page.path.parent / name if name else page.path
        assert "://" in link or (target.exists() and (not anchor or anchor in Page(target).anchors())), link


@every_page
def test_the_source_files_and_settings_that_are_named_exist(page):
    sections = {name.partition(".")[0] for name in SETTINGS if "." in name}
    for word in (word for code in page.code() for word in re.findall(r"[\w/.*]+", code)):
        if re.fullmatch(r"[\w/]+/\w+\.py", word):
            assert any((ROOT / top / word).exists() for top in ("", "obr_ros", "training/obr_training")), word
        elif re.fullmatch(r"\w+\.\w+", word) and not word.endswith((".json", ".py")):
            assert word in SETTINGS or word.partition(".")[0] not in sections, word


@pytest.mark.parametrize("page", pages_with("make"), ids=str)
def test_the_make_targets_exist(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {word for _, *words in page.commands("make") for word in words if "=" not in word} <= set(targets)
