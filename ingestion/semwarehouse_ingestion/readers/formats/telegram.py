"""Telegram Desktop's export of one chat or of a whole account, as JSON or HTML."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import ijson

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import cell_text
from semwarehouse_ingestion.readers.decoding import open_text, read_text
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.html import parse_html, visible_text
from semwarehouse_ingestion.readers.formats.messages import Message, iso_date, message_table
from semwarehouse_ingestion.readers.table import Table

_JSON = re.compile(
    r'[^[{]*\{\s*(?:"about"\s*:\s*"[^"]*Telegram'
    r'|(?s:.*?)(?:"(?:personal_information|chats)"\s*:\s*\{\s*"(?:user_id|about|list)"'
    r'|"messages"\s*:(?s:.{0,500}?)"date_unixtime"'
    r'|"type"\s*:\s*"(?:(?:personal|bot)_chat|saved_messages|p\w+_(?:(?:super)?group|channel))"))'
)
_HTML = re.compile(r'class="(?:page_body chat_page|pull_right date details)"')
_CHATS = ("", "chats.list.item.", "left_chats.list.item.")
_NAMES, _MESSAGES = ({chat + member for chat in _CHATS} for member in ("name", "messages.item"))
_NOT_WORDS = ("link", "mention", "mention_name", "bot_command", "email", "phone", "pre")
_NOT_WORDS_IN_HTML = "pre, a[onclick*=BotCommand], a[onclick*=MentionName]"
_MAIN_FILES = ("result.json", "messages.html", "export_results.html")
_SIDE_FOLDERS = {
    *("files", "photos", "video_files", "voice_messages", "round_video_messages", "stickers"),
    *("contacts", "profile_pictures", "lists", "css", "js", "images"),
}


def is_json(file: InputFile) -> bool:
    return bool(_JSON.match(file.start))


def is_html(file: InputFile) -> bool:
    return bool(_HTML.search(file.start))


def read_json(file: InputFile) -> list[Table]:
    def messages() -> Iterator[Message]:
        for row, (chat, record) in enumerate(_records(file), 1):
            text = _plain(record.get("text")) if record.get("type") != "service" else ""
            fields = {"sender": cell_text(record.get("from")), "chat": chat}
            yield Message(row, iso_date(cell_text(record.get("date"))), text or None, fields)

    return message_table(file, "Telegram", "message", messages)


def read_html(file: InputFile) -> list[Table]:
    def messages() -> Iterator[Message]:
        page = parse_html(file.entry.name, read_text(file.entry, file.encoding))
        title = page.css_first(".page_header .text")
        chat, sender = title.text(strip=True) if title else "", ""
        for row, message in enumerate(page.css(".message.default"), 1):
            # Only the first of a run of messages names its sender.
            if name := message.css_first(".body:not(.forwarded) > .from_name"):
                sender = name.text(deep=False, strip=True)
            stamp, body = message.css_first(".date[title]"), message.css_first(".text")
            day = iso_date(stamp.attributes["title"] or "", day_first=True) if stamp else ""
            text = visible_text(body, _NOT_WORDS_IN_HTML) if body else ""
            text = re.sub(r"(?<!\w)@\w+", "", text).strip()
            yield Message(row, day, text or None, {"sender": sender, "chat": chat})

    return message_table(file, "Telegram", "message", messages)


def side_files(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Attachments, and the lists of contacts and chats."""
    tops = {e.parts[:-1] for e in entries if e.parts[-1] in _MAIN_FILES and _is_export(e)}
    for entry in entries if tops else ():
        parts = entry.parts
        if parts[-1] == "export_results.html" or any(
            parts[:size] in tops and not _SIDE_FOLDERS.isdisjoint(parts[size:-1])
            for size in range(len(parts))
        ):
            yield entry


def _is_export(entry: Entry) -> bool:
    with suppress(UnreadableError):
        start = entry.head(8192).decode("utf-8-sig", "replace")
        return bool(_JSON.match(start) or 'class="page_body' in start)
    return False


def _records(file: InputFile) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each message with its chat's name. An account's export is too large to load whole."""
    chat, builder, depth = "", ijson.ObjectBuilder(), 0
    with open_text(file.entry, file.encoding) as text:
        feed = SimpleNamespace(read=lambda size: text.read(size).removeprefix("\ufeff").encode())
        try:
            for path, event, value in ijson.parse(feed):
                if path.count(".") > limits.JSON_DEPTH:
                    raise limits.too_deep(file.entry.name)
                if depth or (event == "start_map" and path in _MESSAGES):
                    builder.event(event, value)
                    depth += (event == "start_map") - (event == "end_map")
                    if not depth:
                        yield chat, builder.value
                        builder = ijson.ObjectBuilder()
                elif path in _NAMES:
                    chat = cell_text(value)
                elif event == "start_map" and f"{path}." in _CHATS:
                    chat = ""
        except (ijson.JSONError, UnicodeDecodeError):
            reason = "not valid JSON: it is damaged or cut short. Export the chat again."
            raise UnreadableError(file.entry.name, reason) from None


def _plain(text: Any) -> str:
    """Formatted text is a list of strings and of spans, which may lie within a word."""
    pieces = []
    for span in text if isinstance(text, list) else [text]:
        if isinstance(span, dict):
            span = " " if span.get("type") in _NOT_WORDS else span.get("text")
        pieces.append(span if isinstance(span, str) else "")
    return "".join(pieces).strip()
