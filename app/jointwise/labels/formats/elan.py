"""ELAN annotation files (EAF 3.0): one video a file, in milliseconds."""

import mimetypes
import re
from datetime import UTC, datetime
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from jointwise.labels.formats.documents import MAX_DEPTH, TOO_DEEP, reading
from jointwise.labels.sheet import LabelFileError, Record, Sheet

_CLIP_TIER = "clip"
_NOBODYS_TIER = re.compile(rf"default|{_CLIP_TIER}( \(\d+\))?")
_TYPE = "action"


def read(text: str) -> Sheet:
    root = _parse(text)
    with reading("the header"):
        video, origin_ms = _media(root)
    annotations = {each.get("ANNOTATION_ID"): each for each in root.iterfind("TIER/ANNOTATION/*")}
    with reading("the time slots"):
        slots_ms = _slot_times_ms(root)
    sheet, empty = Sheet(videos={video: None}), []
    for tier in root.iterfind("TIER"):
        name = tier.get("TIER_ID", "")
        person = tier.get("PARTICIPANT") or ("" if _NOBODYS_TIER.fullmatch(name) else name)
        for annotation in tier.iterfind("ANNOTATION/*"):
            place = f"annotation {annotation.get('ANNOTATION_ID')}"
            if not (action := annotation.findtext("ANNOTATION_VALUE", "").strip()):
                empty.append(place)
                continue
            with reading(place):
                aligned = _aligned_ancestor(annotation, annotations)
                start_s, end_s = (
                    (slots_ms[aligned.attrib[f"TIME_SLOT_REF{n}"]] + origin_ms) / 1000 for n in "12"
                )
                sheet.records.append(Record(video, action, start_s, end_s, person, None, "elan"))
    sheet.note_passed_over("annotations with no text", empty)
    return sheet


def _parse(text: str) -> Element:
    try:
        root: Element = fromstring(text.lstrip())
    except DefusedXmlException as error:
        raise LabelFileError(
            "it declares XML entities, which are never expanded. Save it from ELAN."
        ) from error
    except ParseError as error:
        raise LabelFileError(f"not valid XML ({error}). Save it from ELAN again.") from error
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise LabelFileError(TOO_DEEP)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise LabelFileError("it is XML, but not an ELAN annotation file. Check the path.")
    return root


def _media(root: Element) -> tuple[str, float]:
    """The video's name, and where in it ELAN's clock starts."""
    if (units := next(root.iter("HEADER"), root).get("TIME_UNITS", "milliseconds")) != "milliseconds":
        raise ValueError(f"its times are in {units}, and only milliseconds can be read")
    media = root.findall("HEADER/MEDIA_DESCRIPTOR")
    if not media:
        return "", 0.0
    main = next((each for each in media if not each.get("MIME_TYPE", "").startswith("audio")), media[0])
    address = main.get("RELATIVE_MEDIA_URL") or main.get("MEDIA_URL", "")
    name = unquote(address.removeprefix("file://")) if address.startswith("file://") else address
    return name.removeprefix("./"), float(main.get("TIME_ORIGIN", 0))


def _slot_times_ms(root: Element) -> dict[str, float]:
    """Slots without a value divide the time between their neighbours on the tier evenly."""
    slots = root.findall("TIME_ORDER/TIME_SLOT")
    times = {s.attrib["TIME_SLOT_ID"]: float(s.attrib["TIME_VALUE"]) for s in slots if s.get("TIME_VALUE")}
    order = {slot.attrib["TIME_SLOT_ID"]: index for index, slot in enumerate(slots)}
    for tier in [*root.iterfind("TIER"), root]:
        used = {a.get(f"TIME_SLOT_REF{n}", "") for a in tier.iter("ALIGNABLE_ANNOTATION") for n in "12"}
        own = sorted(used & order.keys(), key=order.__getitem__)
        known = [index for index, slot in enumerate(own) if slot in times]
        if known and len(known) < len(own):
            values = np.interp(range(len(own)), known, [times[own[index]] for index in known])
            times |= {own[index]: round(values[index]) for index in range(known[0], known[-1])}
    return times


def _aligned_ancestor(annotation: Element, annotations: dict[str | None, Element]) -> Element:
    for _ in range(MAX_DEPTH):
        if annotation.tag != "REF_ANNOTATION":
            return annotation
        annotation = annotations[annotation.get("ANNOTATION_REF")]
    raise ValueError("its references never reach an annotation with times")


def write(sheet: Sheet) -> str:
    schema = {
        "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
        "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
    }
    date = datetime.now(UTC).isoformat(timespec="seconds")
    root = Element("ANNOTATION_DOCUMENT", schema, AUTHOR="", DATE=date, FORMAT="3.0", VERSION="3.0")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    if video := sheet.only_video():
        relative = video if re.match(r"[/\\]|\w+:|\.\./", video) else f"./{video}"
        kind = mimetypes.guess_type(video)[0] or "video/*"
        SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=video, RELATIVE_MEDIA_URL=relative, MIME_TYPE=kind)
    SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId").text = str(len(sheet.records))
    time_order = SubElement(root, "TIME_ORDER")
    slots: list[tuple[int, Element, str]] = []
    for name, (person, spans) in _tiers(sheet).items():
        tier = SubElement(root, "TIER", {"PARTICIPANT": person} if person else {}, TIER_ID=name)
        tier.set("LINGUISTIC_TYPE_REF", _TYPE)
        for start_ms, end_ms, action in spans:
            annotation = SubElement(SubElement(tier, "ANNOTATION"), "ALIGNABLE_ANNOTATION")
            annotation.set("ANNOTATION_ID", f"a{len(slots) // 2 + 1}")
            SubElement(annotation, "ANNOTATION_VALUE").text = action
            slots += [(start_ms, annotation, "TIME_SLOT_REF1"), (end_ms, annotation, "TIME_SLOT_REF2")]
    for index, (time_ms, annotation, edge) in enumerate(sorted(slots, key=lambda slot: slot[0]), 1):
        SubElement(time_order, "TIME_SLOT", TIME_SLOT_ID=f"ts{index}", TIME_VALUE=str(time_ms))
        annotation.set(edge, f"ts{index}")
    SubElement(
        root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=_TYPE, TIME_ALIGNABLE="true", GRAPHIC_REFERENCES="false"
    )
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _tiers(sheet: Sheet) -> dict[str, tuple[str, list[tuple[int, int, str]]]]:
    """A tier a person, and more where annotations would overlap."""
    tiers: dict[str, tuple[str, list[tuple[int, int, str]]]] = {}
    for record in sorted(sheet.records, key=lambda record: record.start_s):
        start_ms = round(1000 * record.start_s)
        end_ms = max(round(1000 * sheet.end_of(record)), start_ms + 1)  # ELAN has no instants.
        name = stem = f"person {record.person}" if record.person else _CLIP_TIER
        layer = 1
        while name in tiers and (tiers[name][0] != record.person or tiers[name][1][-1][1] > start_ms):
            layer += 1
            name = f"{stem} ({layer})"
        tiers.setdefault(name, (record.person, []))[1].append((start_ms, end_ms, record.action))
    return tiers
