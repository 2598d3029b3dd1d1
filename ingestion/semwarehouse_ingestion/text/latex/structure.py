"""Commands that shape a paper: headings, notes, items and environments."""

import re
from collections.abc import Callable

from semwarehouse_ingestion.text.latex import commands, plain_commands
from semwarehouse_ingestion.text.latex.definitions import (
    ENVIRONMENT_DEFINERS,
    read_definition,
)
from semwarehouse_ingestion.text.latex.environments import LAYOUT_ARGUMENTS, Environments, Kind
from semwarehouse_ingestion.text.latex.formulas import (
    closing_punctuation,
)
from semwarehouse_ingestion.text.latex.marks import ABSTRACT, BLANK, GAP, PARAGRAPH
from semwarehouse_ingestion.text.latex.prose import as_note, as_sentence
from semwarehouse_ingestion.text.latex.syntax import (
    HEADING,
    LONG_GROUP,
    SPACE,
    Step,
    find,
    read_argument,
    read_option,
    skip_arguments,
    skip_options,
)

_ENVIRONMENT_NAME = re.compile(rf"{SPACE}\{{([^{{}}\s]*+)\}}?")
_CAPTION = re.compile(r"\\(?:sub|table|top|bottom)?caption(of)?(?![a-zA-Z])")
_SETTING = re.compile(r"=|^[!htbpHlcr]*+$")
_TITLE_BLOCK = re.compile(rf"{SPACE}\[((?:[^\[\]{{}}]++|{LONG_GROUP}|\[[^\[\]]*+\])*+)\]")
_BIBLIOGRAPHY_TITLE = re.compile(r"\W*+(?:references|bibliography|literature cited)\W*+", re.I)
_BIBLIOGRAPHY_END = re.compile(
    rf"{HEADING}|\\(?:appendix|newpage|clearpage|bibliography|begin\{{[at]\w++|end\{{document)\b"
)


class Structure:
    """One paper's outline, as far as it has been read."""

    def __init__(self, render: Callable[[str], str], environments: Environments) -> None:
        self._render = render
        self._environments = environments
        self._embedded_documents = 0
        self._in_front_matter = True

    def handlers(self) -> dict[str, plain_commands.Handler]:
        return {
            **dict.fromkeys(commands.HEADINGS, self._heading),
            **dict.fromkeys(commands.NOTES, self._note),
            **dict.fromkeys(ENVIRONMENT_DEFINERS, self._define_environment),
            **dict.fromkeys(self._environments.command_edges, self.alias),
            "begin": self._begin,
            "end": self._end,
            "item": self._item,
            "excludecomment": self._exclude_environment,
            "twocolumn": self._title_block,
        }

    def _heading(self, name: str, text: str, position: int) -> Step:
        title, end = read_argument(text, skip_options(text, position))
        prose = self._render(title or "")
        self._in_front_matter = False
        if text.startswith("*", position) and _BIBLIOGRAPHY_TITLE.fullmatch(prose):
            return PARAGRAPH, find(_BIBLIOGRAPHY_END, text, end)
        return PARAGRAPH + as_sentence(prose) + PARAGRAPH, end

    def _note(self, name: str, text: str, position: int) -> Step:
        position = skip_options(text, skip_arguments(text, position, commands.NOTES[name]))
        note, position = read_argument(text, position)
        return BLANK if note is None else as_note(self._render(note)), position

    def _item(self, name: str, text: str, position: int) -> Step:
        label, position = read_option(text, position)
        return f"{PARAGRAPH}{self._render(label or '')} ", position

    def _title_block(self, name: str, text: str, position: int) -> Step:
        match = _TITLE_BLOCK.match(text, position)
        return (self._render(match[1]) + PARAGRAPH, match.end()) if match else (BLANK, position)

    def _begin(self, name: str, text: str, position: int) -> Step:
        environment, position = _read_environment_name(text, position)
        if kind := self._environments.kind(environment):
            return self._skip_environment([kind], text, position, by_alias=False)
        self._embedded_documents += environment == "document"
        if environment == "abstract" and self._in_front_matter:
            self._in_front_matter = False
            return ABSTRACT + PARAGRAPH, skip_options(text, position)
        if (count := LAYOUT_ARGUMENTS.get(environment.rstrip("*"))) is not None:
            return PARAGRAPH, skip_arguments(text, position, count)
        title, position = read_option(text, position)
        if title is None or _SETTING.search(title):
            return PARAGRAPH, position
        return f"{PARAGRAPH}{as_sentence(self._render(title))} ", position

    def _end(self, name: str, text: str, position: int) -> Step:
        environment, position = _read_environment_name(text, position)
        if environment == "document":
            if not self._embedded_documents:
                return "", len(text)
            self._embedded_documents -= 1
        return PARAGRAPH, position

    def alias(self, name: str, text: str, position: int) -> Step:
        edges = self._environments.command_edges.get(name, ())
        if not edges or any(edge.opens is False for edge in edges):
            return GAP, position
        opened = [edge.kind for edge in edges]
        return self._skip_environment(opened, text, position, by_alias=name.isalpha())

    def _skip_environment(self, kinds: list[Kind], text: str, start: int, by_alias: bool) -> Step:
        outermost = kinds[0]
        stop, resume = self._environments.end(text, start, kinds, by_alias)
        if outermost is Kind.MATH:
            if text.startswith("\\)", stop):
                return GAP, resume
            return f" {closing_punctuation(text[start:stop])} ", resume
        captions = BLANK
        if outermost is Kind.FLOAT:
            while match := _CAPTION.search(text, start, stop):
                name = "captionof" if match[1] else "caption"
                caption, start = self._note(name, text, match.end())
                captions += caption
                resume = max(resume, start)
        return captions, resume

    def _define_environment(self, definer: str, text: str, position: int) -> Step:
        environment, position = read_definition(definer, text, position)
        if environment and definer == "lstnewenvironment":
            self._environments.kinds[environment.name] = Kind.HIDDEN
        elif environment:
            self._environments.learn_environment(environment.name, environment.body)
        return "", position

    def _exclude_environment(self, name: str, text: str, position: int) -> Step:
        environment, position = _read_environment_name(text, position)
        self._environments.kinds[environment] = Kind.HIDDEN
        return "", position


def _read_environment_name(text: str, position: int) -> tuple[str, int]:
    match = _ENVIRONMENT_NAME.match(text, position)
    return (match[1], match.end()) if match else ("", position)
