"""Tagged text with a word a line: CoNLL-U, VRT, and the output of taggers, as in COHA."""

import html
import re
from collections.abc import Iterable, Iterator

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.decoding import read_lines, read_start
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.table import LEMMAS, REASON, Record, Table, records_table

_TAG = re.compile(r"<(/?)([\w.:-]++|[!?])([^\t]*)>\s*")
_ATTRIBUTE = re.compile(r"""(?<![\w.:-])([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DECLARED = re.compile(r"#vrt positional-attributes: (.*?) *-->")
_DOCUMENT_TAGS = ("text", "doc", "document", "article", "speech")
_DATE_KEY = re.compile("date|year")
_SENTENCE_TAGS = ("s", "sentence", "p", "paragraph")
# COHA starts each text with its number, and has @ for the words that it withholds.
_NEW_TEXT = re.compile(r"(?:@@|##)(\d+)")
_NO_WORDS = ("@", "<p>", "<h>", "")
_NO_LEMMAS = ("_", "", "-", "<unknown>", "@card@")
_MIN_ROWS_OF_A_COPY = 50
_MAX_DEPTH = 20
_CLOSING = frozenset(".,;:!?)")
_COMMENT = re.compile(r"# *(?:newdoc |meta::)?([^=]+?) *= *(.*)")
_OF_A_SENTENCE = re.compile(r"(sent|text|newpar|global|s_type|translit|transition|speaker$).*")


class _Document:
    def __init__(self, file: str, line: int, cells: dict[str, str]) -> None:
        self.file, self.line, self.cells = file, line, cells
        self.forms: list[str] = []
        self._lemmas: list[str] = []
        self._size, self._has_lemmas = 0, False
        self.gap = ""

    def add(self, form: str, lemma: str) -> None:
        """Forms and lemmas stay in step, word for word."""
        self._has_lemmas |= lemma not in _NO_LEMMAS and form not in _CLOSING
        if lemma in _NO_LEMMAS or len(lemma.split()) != len(form.split()):
            lemma = form
        gap = "" if form in _CLOSING and self.gap == " " else self.gap
        self.forms.append(gap + form)
        self._lemmas.append(gap + (form if form in _CLOSING else lemma))
        self.gap = " "
        self._size += len(form) + 1
        if self._size > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(f"{self.file}, line {self.line}")

    def record(self) -> Iterator[Record]:
        if self.forms or REASON in self.cells:
            # Without lemmas of its own, a document gets the dictionary's.
            lemmas = "".join(self._lemmas) if self._has_lemmas else ""
            texts = {"text": "".join(self.forms), LEMMAS: lemmas}
            yield self.line, self.cells | texts


class _Elements:
    """The open elements of a vertical file. A document is the outermost text, doc or the like,
    or any element with a date. It has the attributes of those around it too."""

    def __init__(self) -> None:
        # With its attributes if it is a document, and otherwise None.
        self._open: list[tuple[str, dict[str, str] | None]] = []

    def take(self, is_end: str, name: str, attributes: str) -> dict[str, str] | None:
        """The columns of the document that starts after this tag, if one does."""
        names = [each for each, _ in self._open]
        if is_end:
            return self._close(name) if name in names else None
        if attributes.endswith("/") and name not in _DOCUMENT_TAGS:
            return None
        own = {
            column_key(key): html.unescape(double or single)
            for key, double, single in _ATTRIBUTE.findall(attributes)
        }
        is_dated = any(_DATE_KEY.search(key) and re.search(r"\d{4}", own[key]) for key in own)
        # Some files never close their texts.
        if name in _DOCUMENT_TAGS and name in names:
            self._close(name)
        is_inside = any(each in _DOCUMENT_TAGS for each, _ in self._open)
        if not is_dated and (is_inside or name not in _DOCUMENT_TAGS):
            self._open += [(name, None)] * (name in names and len(names) < _MAX_DEPTH)
            return None
        outer = self._inherited()
        cells = {key: outer[key] for key in outer if not (is_dated and _DATE_KEY.search(key))} | own
        self._open = [*self._open[-_MAX_DEPTH:], (name, cells)]
        return cells

    def _close(self, name: str) -> dict[str, str] | None:
        is_document = False
        while True:
            closed, cells = self._open.pop()
            is_document |= cells is not None
            if closed == name:
                return self._inherited() if is_document else None

    def _inherited(self) -> dict[str, str]:
        cells = next((cells for _, cells in reversed(self._open) if cells is not None), {})
        return {key: cell for key, cell in cells.items() if key != "id"}


def is_conllu(start: str) -> bool:
    return bool(re.match(r"(?:#.*\n|\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n", start))


def is_vertical(start: str) -> bool:
    rows = _rows(start)
    words = [cells for cells in rows if len(cells) > 1 and " " not in "".join(cells[:3])]
    is_enough = len(rows) >= 5 or _positions(start)[1] is not None
    return 10 * len(words) >= 9 * len(rows) and is_enough


def conllu_table(entry: Entry, encoding: str | None, file_id: str) -> Table:
    return records_table(
        entry.name, lambda: _conllu(entry.name, read_lines(entry, encoding), file_id)
    )


def vertical_table(entry: Entry, encoding: str | None, file_id: str) -> Table:
    positions = _positions(read_start(entry, encoding, 100_000))
    return records_table(
        entry.name, lambda: _vertical(entry.name, read_lines(entry, encoding), file_id, *positions)
    )


def _conllu(file: str, lines: Iterable[str], file_id: str) -> Iterator[Record]:
    document = _Document(file, 1, {"id": file_id})
    # A token that is several words, such as "du", and the numbers of those words.
    token, parts, has_lemma = "", range(0), False
    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\n").split("\t")
        if not line.strip():
            document.gap, parts = "\n", range(0)
        elif line.startswith("#"):
            if re.match(r"# *newdoc( id\b|\s*$)", line):
                yield from document.record()
                before = {} if document.forms else document.cells
                document = _Document(file, number, before | {"id": f"{file_id}:{number}"})
            comment = _COMMENT.match(line.rstrip())
            if comment and not document.forms and not _OF_A_SENTENCE.fullmatch(comment[1]):
                document.cells[column_key(comment[1]) or "comment"] = comment[2].strip()
        elif len(cells) < 7 or not re.fullmatch(r"\d{1,6}([-.]\d{1,6})?", cells[0]):
            document.cells.setdefault(REASON, f"line {number} does not have CoNLL-U's columns")
        elif "-" in cells[0]:
            first, last = map(int, cells[0].split("-"))
            token, parts, has_lemma = cells[1], range(first, last + 1), False
        elif "." in cells[0]:
            continue
        elif int(cells[0]) not in parts:
            document.add(cells[1], cells[2])
        # The token is shown as it was written, and has the lemma of the word that heads it.
        elif not has_lemma and (int(cells[0]) == parts[-1] or cells[6] not in map(str, parts)):
            document.add(token, cells[2])
            has_lemma = True
    yield from document.record()


def _vertical(
    file: str, lines: Iterable[str], file_id: str, form_at: int, lemma_at: int | None
) -> Iterator[Record]:
    document = _Document(file, 1, {"id": file_id})
    elements = _Elements()
    for number, line in enumerate(lines, 1):
        if line[0] == "<" and (tag := _TAG.fullmatch(line.rstrip())):
            if tag[2] in _SENTENCE_TAGS:
                document.gap = "\n"
            elif (found := elements.take(*tag.groups())) is not None:
                yield from document.record()
                document = _Document(file, number, {"id": f"{file_id}:{number}"} | found)
            continue
        cells = (html.unescape(line) if "&" in line else line).rstrip("\n").split("\t")
        form = cells[form_at].strip() if form_at < len(cells) else ""
        if text := _NEW_TEXT.fullmatch(form):
            yield from document.record()
            is_first = number == 1 and text[1] in file_id
            document = _Document(file, number, {"id": file_id if is_first else text[1]})
        elif form not in _NO_WORDS:
            has_lemma = lemma_at is not None and lemma_at < len(cells)
            # Korp writes a set of lemmas as |a|b|.
            document.add(form, cells[lemma_at or 0].strip("| ").split("|")[0] if has_lemma else "")
    yield from document.record()


def _rows(start: str) -> list[list[str]]:
    lines = (line for line in start.split("\n")[:2000] if line.strip())
    rows = (line.split("\t") for line in lines if not _TAG.fullmatch(line.rstrip()))
    return [cells for cells in rows if not any(map(_NEW_TEXT.fullmatch, cells))]


def _positions(start: str) -> tuple[int, int | None]:
    """The columns of the form and the lemma: as declared, or else by what they hold."""
    if declared := _DECLARED.search(start):
        names = [name.rstrip("/") for name in declared[1].split()]
        lemma_at = next((names.index(n) for n in ("lemma", "baseform") if n in names), None)
        return names.index("word") if "word" in names else 0, lemma_at
    rows = [[cell.lower().lstrip("|") for cell in cells] for cells in _rows(start)]
    width = max(map(len, rows), default=1)
    rows = [cells for cells in rows if len(cells) == width]
    # Numbers of the text and the word may come first.
    form_at = next((at for at in range(width) if not all(r[at].isdecimal() for r in rows)), 0)
    # A lemma mostly starts as its form does. A column that never differs is only a spelling.
    alike = [
        (all(r[at] == r[form_at] for r in rows), at)
        for at in range(form_at + 1, width)
        if 2 * sum(r[at][:2] == r[form_at][:2] for r in rows) > len(rows)
    ]
    is_copy, lemma_at = min(alike, default=(False, None))
    return form_at, None if is_copy and len(rows) >= _MIN_ROWS_OF_A_COPY else lemma_at
