"""WhatsApp's exported chats, from Android and iPhone."""

import re
from collections.abc import Iterator, Sequence

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.messages import (
    DAY,
    TIME,
    Message,
    message_table,
    read_days,
)
from semwarehouse_ingestion.readers.table import Table

# What a locale puts around the time: "klo", "p. m.", "上午".
_WORDS = r"[^\d\n\[\]:]{0,16}?"
_STAMP = re.compile(
    rf"(?P<bracket>\[)?(?P<time>{_WORDS}{TIME}{_WORDS} )??(?P<day>{DAY})"
    rf"(?(time)|{_WORDS}{TIME}){_WORDS}(?(bracket)\] ?|(?: [-–] |: ))"
)
_SENDER = re.compile(r'([^:"“”«„\n]{1,80}?) ?:(?: |$)')
_LAYOUT = str.maketrans("\u202f\xa0", "  ", "\u200f\u202a\u202b\u202c\u202d\u202e")
# An iPhone puts this mark before whatever the app itself wrote.
_APP_MARK = "\u200e"
_BY_THE_APP = re.compile(
    # <Media omitted>, <This message was edited> and <attached: a.jpg>, in any language.
    r"<[^<>\n\d][^<>\n]{2,120}>$"
    r"|^[^\n]{1,120}\.[a-z0-9]{3,4} \((?:[^\W\d]+ ){1,2}[^\W\d]+\)$"
    r"|(?:^|\u200e)(?:image|video|audio|sticker|GIF|document|Contact card) omitted$"
    r"|@\u2068[^\u2069\n]{0,80}\u2069|^(?:POLL:$|OPTION:)|^location: http\S+"
    r"|^(?:null|Missed (?:group )?(?:voice|video) call|Waiting for this message"
    r"|This message was deleted|You deleted this message|(?:Live|live) location shared"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Mensagem apagada|Es[st]a mensagem foi apagada|Você apagou es[st]a mensagem"
    r"|Dit bericht is verwijderd|Данное сообщение удалено|Pesan ini telah dihapus)\.?$",
    re.MULTILINE,
)
_CHAT_NAME = re.compile(r"(?i)_chat\.txt|.*whatsapp.*\.txt")
_ATTACHMENT_NAME = re.compile(r"^\d{8}-|-WA\d{4}")
# Earlier years are of another calendar, as 1398 and 98 are in Iran.
_FIRST_YEAR, _FIRST_SHORT_YEAR = "1980", "2009"


def is_chat(file: InputFile) -> bool:
    lines = file.start.lstrip().split("\n", 60)[:60]
    if not any(map(_stamp, lines[:4])):
        return False
    stamps = [stamp for line in lines if (stamp := _stamp(line))]
    senders = sum(bool(_SENDER.match(stamp.string, stamp.end())) for stamp in stamps)
    return 2 * senders >= len(stamps) or bool(_CHAT_NAME.fullmatch(file.entry.parts[-1]))


def read_chat(file: InputFile) -> list[Table]:
    stamps = filter(None, map(_stamp, read_lines(file.entry, file.encoding)))
    days = read_days(file, (stamp["day"] for stamp in stamps))

    def messages() -> Iterator[Message]:
        for row, stamp, lines in _entries(file):
            text = "\n".join(map(str.rstrip, lines)).translate(_LAYOUT)
            # The stamp was matched without the app's marks.
            sender = _SENDER.match(stamp.string, stamp.end())
            if sender is None:
                yield Message(row, "", None, {})
                continue
            text = text.split(":", stamp.string.count(":", 0, sender.end()))[-1].lstrip(" ")
            is_notice = stamp["bracket"] and text.startswith(_APP_MARK)
            if is_notice:
                # Only an attachment has a caption below it.
                text = text.partition("\n")[2] if "<" in lines[0] else ""
            text = _BY_THE_APP.sub("", text)
            day = days[stamp["day"]]
            first = _FIRST_YEAR if re.search(r"\d{4}", stamp["day"]) else _FIRST_SHORT_YEAR
            yield Message(
                row,
                day if day >= first else "",
                text.replace(_APP_MARK, "").strip() or None,
                {"sender": sender[1].lstrip("~ ")},
            )

    return message_table(file, "WhatsApp", "message", messages)


def attachments(entries: Sequence[Entry]) -> Iterator[Entry]:
    folders = {entry.parts[:-1] for entry in entries if _CHAT_NAME.fullmatch(entry.parts[-1])}
    for entry in entries if folders else ():
        if entry.parts[:-1] in folders:
            is_export = re.search(r"(?i)whatsapp\W.*\w", "".join(entry.parts[-2:-1]))
            may_be_a_chat = entry.suffix in (".txt", ".zip", ".gz")
            if _ATTACHMENT_NAME.search(entry.parts[-1]) or (is_export and not may_be_a_chat):
                yield entry


def _stamp(line: str) -> re.Match[str] | None:
    return _STAMP.match(line[:200].translate(_LAYOUT).replace(_APP_MARK, ""))


def _entries(file: InputFile) -> Iterator[tuple[int, re.Match[str], list[str]]]:
    """Each stamped line with its number, and the lines that continue it."""
    entry: tuple[int, re.Match[str], list[str]] | None = None
    size = 0
    for number, line in enumerate(read_lines(file.entry, file.encoding), 1):
        if stamp := _stamp(line):
            if entry:
                yield entry
            entry, size = (number, stamp, []), 0
        if entry:
            entry[2].append(line)
            if (size := size + len(line)) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(f"{file.entry.name}, line {entry[0]}")
    if entry:
        yield entry
