"""Which of a bag's topics to use. Among several, it is never guessed."""

from collections.abc import Iterable

from obr_ros.core.errors import ObrError, suggestion
from obr_ros.io.bag.cdr import FEATURES
from obr_ros.io.bag.reader import Bag
from obr_ros.io.bag.records import Topic
from obr_ros.io.messages import IMAGE_TYPES
from obr_ros.io.source import OVERLAY


def cameras(bag: Bag) -> list[Topic]:
    """The overlay is an image topic too, but never a camera's."""
    return [topic for topic in bag.topics(*IMAGE_TYPES) if not topic.name.endswith(OVERLAY)]


def choose_topic(bag: Bag, name: str = "") -> Topic:
    """With no name, features are preferred to images: they are what the recorded decisions rest on."""
    usable = bag.topics(FEATURES, *IMAGE_TYPES) if name else bag.topics(FEATURES) or cameras(bag)
    if not usable:
        raise ObrError(f"{bag.path} holds no camera images and no features. Its topics are:{_listed(bag, bag.counts)}")
    if name:
        if topic := named(usable, name):
            return topic
        hint = suggestion(name, (topic.name for topic in usable))
        raise ObrError(f"{bag.path} has no images or features on '{name}'. {hint}")
    if len(usable) > 1:
        cure = f"Choose one with --topic:{_listed(bag, usable)}"
        raise ObrError(f"{bag.path} has several topics that could be used. {cure}")
    return usable[0]


def named(topics: Iterable[Topic], name: str) -> Topic | None:
    """With or without the leading slash."""
    return next((topic for topic in topics if topic.name.lstrip("/") == name.lstrip("/")), None)


def _listed(bag: Bag, topics: Iterable[Topic]) -> str:
    return "".join(f"\n  {topic.name} ({topic.type}, {bag.counts[topic]} messages)" for topic in topics)
