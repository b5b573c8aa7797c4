"""ELAN's .eaf files. A label is named TIER/VALUE, or just VALUE."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_LABEL_BYTES
from obr_ros.io.files import read_up_to
from obr_ros.io.labels.names import key
from obr_ros.io.labels.types import SEATS, Mark, Source


def read_elan(path: Path) -> list[Mark]:
    try:
        return list(_marks(path, ElementTree.fromstring(read_up_to(path, MOST_LABEL_BYTES))))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ObrError(f"{path} is not a whole ELAN file: {error}.") from None


def _marks(path: Path, root: ElementTree.Element) -> Iterator[Mark]:
    videos = [each.attrib for each in root.iter("MEDIA_DESCRIPTOR") if "audio" not in each.get("MIME_TYPE", "")]
    origins_ms = {unquote(video["MEDIA_URL"]): float(video.get("TIME_ORIGIN", 0)) for video in videos} or {"": 0.0}
    slots = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE") for slot in root.iter("TIME_SLOT")}
    by_id = {each.get("ANNOTATION_ID"): each for each in root.iterfind("TIER/ANNOTATION/*")}
    for tier in root.iter("TIER"):
        title = tier.attrib["TIER_ID"]
        for annotation in tier.iterfind("ANNOTATION/*"):
            where = f"{path}, tier '{title}', annotation {annotation.get('ANNOTATION_ID')}"
            timed = annotation
            for _ in by_id:  # a dependent tier takes its parent's times
                if not (parent := timed.get("ANNOTATION_REF")):
                    break
                timed = by_id[parent]
            start_ms, end_ms = slots.get(timed.get("TIME_SLOT_REF1")), slots.get(timed.get("TIME_SLOT_REF2"))
            if start_ms is None or end_ms is None:
                raise ObrError(f"{where}: it is not aligned to a time. Align it in ELAN.")
            value = (annotation.findtext("ANNOTATION_VALUE") or "").strip()
            names = (f"{title}/{value}", value) if value else (title,)
            seat = title if key(title) in SEATS else ""
            for video, origin_ms in origins_ms.items():
                start_s, end_s = (float(start_ms) + origin_ms) / 1e3, (float(end_ms) + origin_ms) / 1e3
                yield Mark(where, Source(video), names, start_s, end_s, seat, tier.get("PARTICIPANT", ""))
