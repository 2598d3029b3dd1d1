"""Slack's export: a folder for each channel, with a JSON file for each day."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from semwarehouse_ingestion.readers.cells import cell_text
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.json_stream import json_pieces
from semwarehouse_ingestion.readers.formats.messages import Message, message_table
from semwarehouse_ingestion.readers.table import Table

_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")
_STAMP = re.compile(r'"ts"\s*:\s*"\d{9,10}\.\d{6}"')
_TYPE = re.compile(r'"type"\s*:\s*"message"')
_LISTS = ("channels.json", "users.json")
# The other subtypes are notices of joining, pinning and the like, and bots' messages.
_WRITTEN = ("", "thread_broadcast", "reply_broadcast", "me_message", "file_share", "file_comment")
_NOT_WORDS = re.compile(
    r"(?s:```.*?```)|<[@#!][^<>]*>|<[^<>|]*>"
    r"|(?<![^\W\d]):(?=[\d_+-]{0,9}[a-z]|[+-]1|100:)[a-z0-9_+'-]{1,60}:"
)
_LINK = re.compile(r"<([^<>|]*)\|([^<>]*)>")


def is_channel(file: InputFile) -> bool:
    """A long first message may push its stamp past the start."""
    if file.start.lstrip().startswith("{"):
        return False
    is_day = _DAY_FILE.fullmatch(file.entry.parts[-1])
    may_have_stamp = '"ts"' in file.start or not file.start.rstrip().endswith("]")
    if is_day and may_have_stamp and file.entry.neighbor("../channels.json"):
        return True
    return bool(_STAMP.search(file.start) and (is_day or _TYPE.search(file.start)))


def read_channel(file: InputFile) -> list[Table]:
    channel = "".join(file.entry.parts[-2:-1])

    def messages() -> Iterator[Message]:
        for row, piece in enumerate(json_pieces(file.entry, file.encoding), 1):
            record = piece.value if isinstance(piece.value, dict) else {}
            is_written = cell_text(record.get("subtype")) in _WRITTEN
            text = _plain(cell_text(record.get("text"))) if is_written else ""
            fields = {"sender": cell_text(record.get("user")), "channel": channel}
            yield Message(row, _day(record.get("ts")), text or None, fields)

    return message_table(file, "Slack", "message", messages)


def side_files(entries: Sequence[Entry]) -> Iterator[Entry]:
    """The lists of users, channels, canvases and so on, and any uploaded files."""
    tops = {entry.parts[:-1] for entry in entries if entry.parts[-1] in _LISTS}
    if tops:
        tops &= {entry.parts[:-2] for entry in entries if _DAY_FILE.fullmatch(entry.parts[-1])}
    for entry in entries if tops else ():
        is_json = entry.suffix == ".json" and not _DAY_FILE.fullmatch(entry.parts[-1])
        is_upload = "__uploads" in entry.parts
        if is_upload or (is_json and (entry.parts[:-1] in tops or entry.parts[:-2] in tops)):
            yield entry


def _plain(text: str) -> str:
    """Without mentions, emoji's names, code and the targets of links."""
    text = _LINK.sub(
        lambda link: " " if link[1].endswith(link[2]) else link[2], _NOT_WORDS.sub(" ", text)
    )
    return html.unescape(text).strip()


def _day(stamp: Any) -> str:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(float(stamp), UTC).date().isoformat()
    return ""
