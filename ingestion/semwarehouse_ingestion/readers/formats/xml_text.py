"""XML to prose, by a vocabulary that says what each element does to the text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from html.entities import html5
from typing import TYPE_CHECKING, Any

from semwarehouse_ingestion.readers.entries import UnreadableError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# Joins the halves of a word across the white space, and any hyphen, around a line break.
_JOINT = "\x00"
_AROUND_JOINT = re.compile(r"[-‐¬⸗\xad]?[\s\x01]*\x00[\s\x00\x01]*")
# Stands for what was dropped, and becomes a space where the words around it would fuse.
_GAP = "\x01"
_FUSING_GAP = re.compile(r"(?<=[^\s\x01(\[-])\x01+(?=\w)")
# How TEI projects say that a line or page ends inside a word, where they do not use break="no".
_IN_WORD = re.compile(r"(?i)hyph|in-?word|word-?div|no-?break|shy")
_BREAKS = ("lb", "pb", "cb")


@dataclass(frozen=True)
class Vocabulary:
    """Names of elements, separated by spaces. Any other element separates words."""

    # Left out, but not so as to fuse the words on either side.
    dropped: str = ""
    # Left out without a trace, since it may lie within a word.
    erased: str = ""
    # May lie within a word.
    inline: str = ""
    # Where text outside these is only layout.
    holders: str = ""
    # Elements that hold alternatives, each with those to prefer to the first.
    readings: dict[str, str] = field(default_factory=dict)
    # Empty elements that stand for a character.
    characters: dict[str, str] = field(default_factory=dict)
    # Characters that join the halves of a word.
    joiners: str = ""


def xml_parser(encoding: str | None = None, tag: list[str] | None = None) -> Any:
    """Nothing outside the file is loaded. The parser limits nesting and the growth of entities.

    It reports the end of each element that `tag` names.
    """
    from lxml import etree

    class Nothing(etree.Resolver):  # type: ignore[misc]
        def resolve(self, url: str, public_id: str, context: object) -> object:
            return self.resolve_string("", context)

    parser = (partial(etree.XMLPullParser, tag=tag) if tag else etree.XMLParser)(
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    # Without collect_ids, which fails on a repeated id, libxml2 would load the DTD after all.
    parser.resolvers.add(Nothing())
    return parser


@contextmanager
def xml_errors(name: str) -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        raise UnreadableError(name, f"is not valid XML ({error.msg}).", error.lineno) from None


def parse_xml(name: str, data: bytes) -> "Element":
    from lxml import etree

    with xml_errors(name):
        return etree.fromstring(data, xml_parser())


def local_name(element: "Element") -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def prose_of(root: "Element", vocabulary: Vocabulary, as_lemmas: bool = False) -> str:
    dropped, erased = _names(vocabulary.dropped), _names(vocabulary.erased)
    inline, holders = _names(vocabulary.inline), _names(vocabulary.holders)
    declarations = root.getroottree().docinfo.internalDTD
    entities = {e.name: e.content for e in declarations.iterentities()} if declarations else {}
    pieces: list[str] = []

    def walk(element: "Element", name: str) -> None:
        is_choice = name in vocabulary.readings
        is_held = (not holders or name in holders) and not is_choice
        start = len(pieces)
        if is_held and element.text:
            pieces.append(element.text)
        for child in _reading(element, vocabulary, name) if is_choice else element:
            inner = local_name(child)
            if not inner:
                value = entities.get(child.name) or html5.get(f"{child.name};") or " "
                pieces.append(" " if "&" in value or "<" in value else value)
            elif _is_joint(child, inner):
                pieces.append(_JOINT)
            elif inner in vocabulary.characters:
                pieces.append(vocabulary.characters[inner])
            elif inner in dropped:
                pieces.append(_GAP)
            # A deletion that the writer took back stands.
            elif inner not in erased or (inner == "del" and name == "restore"):
                edge = "" if inner in inline else "\n"
                # Tagged words may follow each other with no space between.
                pieces.append(" " if inner == "w" else edge)
                walk(child, inner)
                pieces.append(edge)
            if is_held and child.tail:
                pieces.append(child.tail)
        if as_lemmas and name == "w" and (lemma := element.get("lemma")):
            form = _AROUND_JOINT.sub("", "".join(pieces[start:]))
            if len(form.split()) == len(lemma.split()):
                pieces[start:] = [lemma]

    walk(root, local_name(root))
    text = "".join(pieces)
    for joiner in vocabulary.joiners:
        if joiner in text:
            text = re.sub(rf"(?<=[^\W\d_]){joiner}", _JOINT, text)
    if _JOINT in text:
        text = _AROUND_JOINT.sub("", re.sub(r"\s[\s\x01]+", "\n", text))
    if _GAP in text:
        text = _FUSING_GAP.sub(" ", text).replace(_GAP, "")
    return text.strip()


@cache
def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _reading(element: "Element", vocabulary: Vocabulary, name: str) -> list["Element"]:
    """The editor's reading, or else the first."""
    preferred, dropped = _names(vocabulary.readings[name]), _names(vocabulary.dropped)
    readings = [child for child in element if local_name(child) not in ("", *dropped)]
    chosen = (r for r in readings if r.tag in preferred or r.find("lem") is not None)
    return [next(chosen, readings[0])] if readings else []


def _is_joint(element: "Element", name: str) -> bool:
    if name == "g":
        return element.get("ref") in ("char:EOLhyphen", "char:EOLunhyphen")
    if stated := element.get("break"):
        return bool(stated == "no") and not len(element) and not element.text
    return name in _BREAKS and bool(_IN_WORD.search(f"{element.get('type')} {element.get('rend')}"))
