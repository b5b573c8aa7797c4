"""The manual's pages, and the commands on them."""

import itertools
import re
import shlex
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.name

    @cached_property
    def tokens(self):
        blocks = MarkdownIt("commonmark").enable("table").parse(self.path.read_text("utf-8"))
        return [token for block in blocks for token in (block, *(block.children or ()))]

    def blocks(self, language):
        return [token.content for token in self.tokens if token.type == "fence" and token.info == language]

    def links(self):
        return [target for token in self.tokens if (target := token.attrs.get("href") or token.attrs.get("src"))]

    def anchors(self):
        titles = (text.content for start, text in itertools.pairwise(self.tokens) if start.type == "heading_open")
        return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]

    def code(self):
        """What stands between backticks."""
        return [token.content for token in self.tokens if token.type == "code_inline"]

    def commands(self, *programs):
        """Those of these programs, in order, each as its words. The page's shell variables are filled in."""
        variables, commands = {}, []
        for line in "".join(self.blocks("sh")).replace("\\\n", " ").splitlines():
            words = shlex.split(Template(line).safe_substitute(variables), comments=True)
            for joint, group in itertools.groupby(words, lambda word: word in ("&&", "&", "|")):
                command = [] if joint else list(group)
                while command and re.match("[A-Z][A-Z0-9_]*=", command[0]):
                    variables.update([command.pop(0).split("=", 1)])
                if command and Path(command[0]).name in programs:
                    commands.append([Path(command[0]).name, *command[1:]])
        return commands


PAGES = [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])]


def pages_with(*programs):
    return [page for page in PAGES if page.commands(*programs)]
