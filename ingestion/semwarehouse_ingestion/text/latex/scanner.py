"""The main pass: copy prose, and let each command decide what it prints and consumes."""

import re

from semwarehouse_ingestion.text.latex import commands, plain_commands
from semwarehouse_ingestion.text.latex.characters import ACCENTS, add_accent
from semwarehouse_ingestion.text.latex.conditionals import Conditionals
from semwarehouse_ingestion.text.latex.definitions import (
    COMMAND_DEFINERS,
    ENVIRONMENT_DEFINERS,
    read_definition,
    split_tail,
)
from semwarehouse_ingestion.text.latex.environments import LAYOUT_ARGUMENTS, Environments, Kind
from semwarehouse_ingestion.text.latex.formulas import (
    PLAIN_FORMULA,
    closing_punctuation,
    skip_dollars,
)
from semwarehouse_ingestion.text.latex.macros import Macros
from semwarehouse_ingestion.text.latex.marks import GAP, PARAGRAPH
from semwarehouse_ingestion.text.latex.prose import as_note, as_sentence
from semwarehouse_ingestion.text.latex.syntax import (
    HEADING,
    LONG_GROUP,
    MAX_NESTING,
    NAME,
    SPACE,
    Step,
    find,
    read_argument,
    read_option,
    skip_arguments,
    skip_options,
)

# Arguments within macro bodies within arguments. What lies deeper prints nothing.
MAX_DEPTH = 40

# Prose, then a command, a plain formula, a dollar that needs a closer look, or the end.
_NEXT = re.compile(rf"([^\\$]*+)(?:\\({NAME}|[\s\S]?)|{PLAIN_FORMULA}|(\$)|\Z)")
_ENVIRONMENT_NAME = re.compile(rf"{SPACE}\{{([^{{}}\s]*+)\}}?")
_CAPTION = re.compile(r"\\(?:sub|table|top|bottom)?caption(of)?(?![a-zA-Z])")
_FLAG = re.compile(rf" *+\\({NAME})")
_KEY = re.compile(r"\{(?:[\w.-]*+[:/_=][^\s{}]++|-?[\d.]++(?:pt|em|ex|cm|mm|in))\}")
_SETTING = re.compile(r"=|^[!htbpHlcr]*+$")
_TITLE_BLOCK = re.compile(rf"{SPACE}\[((?:[^\[\]{{}}]++|{LONG_GROUP}|\[[^\[\]]*+\])*+)\]")
_BIBLIOGRAPHY_TITLE = re.compile(r"\W*+(?:references|bibliography|literature cited)\W*+", re.I)
_BIBLIOGRAPHY_END = re.compile(
    rf"{HEADING}|\\(?:appendix|newpage|clearpage|bibliography|begin\{{[at]\w++|end\{{document)\b"
)


class Scanner:
    """Renders one paper, remembering what it has defined so far."""

    def __init__(self, source_length: int) -> None:
        self._macros = Macros(self.render, source_length)
        self._environments = Environments()
        self._conditionals = Conditionals()
        self._depth = 0
        self._embedded_documents = 0
        self._built_in: dict[str, plain_commands.Handler] = {
            **plain_commands.HANDLERS,
            **dict.fromkeys(ACCENTS, self._accent),
            **dict.fromkeys(commands.HEADINGS, self._heading),
            **dict.fromkeys(commands.NOTES, self._note),
            **dict.fromkeys(commands.CHOICES, self._choice),
            **dict.fromkeys(COMMAND_DEFINERS, self._define_command),
            **dict.fromkeys(ENVIRONMENT_DEFINERS, self._define_environment),
            **dict.fromkeys(self._environments.command_edges, self._alias),
            "begin": self._begin,
            "end": self._end,
            "item": self._item,
            "newif": self._declare_flag,
            "excludecomment": self._exclude_environment,
            "twocolumn": self._title_block,
            "abstract": self._unknown,
        }
        self._handlers = dict(self._built_in)

    def render(self, text: str) -> str:
        """The text's prose, still holding its marks and grouping braces."""
        if "\\" not in text and "$" not in text:
            return text
        if self._depth >= MAX_DEPTH:
            return ""
        self._depth += 1
        pieces: list[str] = []
        position, length = 0, len(text)
        handler, unknown = self._handlers.get, self._unknown
        while position < length and (match := _NEXT.match(text, position)):
            prose, name, dollar = match.groups()
            position = match.end()
            if name is not None:
                printed, position = handler(name, unknown)(name, text, position)
            elif dollar:
                printed, position = skip_dollars(text, position)
            else:
                printed = GAP if match.end(1) < position else ""
            pieces += prose, printed
        self._depth -= 1
        return "".join(pieces)

    def command(self, name: str, text: str, position: int) -> Step:
        return self._handlers.get(name, self._unknown)(name, text, position)

    def _unknown(self, name: str, text: str, position: int) -> Step:
        if (resume := self._conditionals.resume(name, text, position)) is not None:
            return "", resume
        if text.startswith(("[", "*"), position):
            position = skip_options(text, position)
        if not text.startswith("{", position):
            assignment = plain_commands.ASSIGNMENT.match(text, position)
            return (" ", assignment.end()) if assignment else (GAP, position)
        if commands.REFERENCE.fullmatch(name):
            return plain_commands.placeholder(name, text, position)
        arguments = []
        while text.startswith("{", position):
            is_key = _KEY.match(text, position)
            argument, position = read_argument(text, position)
            if argument is None:
                break
            arguments.append(GAP if is_key or not argument else self.render(argument))
        return " ".join(arguments), position

    def _accent(self, name: str, text: str, position: int) -> Step:
        argument, end = read_argument(text, position)
        if argument in ("\\i", "\\j") and text[end - 1] != "}" and text.startswith(" ", end):
            end += 1
        letters = self.render(argument or "").replace("{", "").replace("}", "").strip()
        return add_accent(letters, name), end

    def _heading(self, name: str, text: str, position: int) -> Step:
        title, end = read_argument(text, skip_options(text, position))
        prose = self.render(title or "")
        if text.startswith("*", position) and _BIBLIOGRAPHY_TITLE.fullmatch(prose):
            return PARAGRAPH, find(_BIBLIOGRAPHY_END, text, end)
        return PARAGRAPH + as_sentence(prose) + PARAGRAPH, end

    def _note(self, name: str, text: str, position: int) -> Step:
        position = skip_options(text, skip_arguments(text, position, commands.NOTES[name]))
        note, position = read_argument(text, position)
        return " " if note is None else as_note(self.render(note)), position

    def _item(self, name: str, text: str, position: int) -> Step:
        label, position = read_option(text, position)
        return f"{PARAGRAPH}{self.render(label or '')} ", position

    def _choice(self, name: str, text: str, position: int) -> Step:
        count, chosen = commands.CHOICES[name]
        alternatives = []
        for _ in range(count):
            alternative, position = read_argument(text, position)
            alternatives.append(alternative or "")
        return self.render(alternatives[chosen]), position

    def _title_block(self, name: str, text: str, position: int) -> Step:
        match = _TITLE_BLOCK.match(text, position)
        return (self.render(match[1]) + PARAGRAPH, match.end()) if match else (" ", position)

    def _begin(self, name: str, text: str, position: int) -> Step:
        environment, position = _read_environment_name(text, position)
        if kind := self._environments.kind(environment):
            return self._skip_environment([kind], text, position, by_alias=False)
        self._embedded_documents += environment == "document"
        if (count := LAYOUT_ARGUMENTS.get(environment.rstrip("*"))) is not None:
            return PARAGRAPH, skip_arguments(text, position, count)
        title, position = read_option(text, position)
        if title is None or _SETTING.search(title):
            return PARAGRAPH, position
        return f"{PARAGRAPH}{as_sentence(self.render(title))} ", position

    def _end(self, name: str, text: str, position: int) -> Step:
        environment, position = _read_environment_name(text, position)
        if environment == "document":
            if not self._embedded_documents:
                return "", len(text)
            self._embedded_documents -= 1
        return PARAGRAPH, position

    def _alias(self, name: str, text: str, position: int) -> Step:
        edges = self._environments.command_edges.get(name, ())
        opened = [edge.kind for edge in edges if edge.opens is not False]
        if not opened:
            return GAP, position
        return self._skip_environment(opened, text, position, by_alias=name.isalpha())

    def _skip_environment(self, kinds: list[Kind], text: str, start: int, by_alias: bool) -> Step:
        outermost = kinds[0]
        stop, resume = self._environments.end(text, start, kinds, by_alias)
        if outermost is Kind.MATH:
            if text.startswith("\\)", stop):
                return GAP, resume
            return f" {closing_punctuation(text[start:stop])} ", resume
        captions = " "
        if outermost is Kind.FLOAT:
            while match := _CAPTION.search(text, start, stop):
                name = "captionof" if match[1] else "caption"
                caption, start = self._note(name, text, match.end())
                captions += caption
                resume = max(resume, start)
        return captions, resume

    def _macro(self, name: str, text: str, position: int) -> Step:
        printed, followed = "", set[str]()
        while name not in followed and len(followed) < MAX_NESTING:
            if self._handlers.get(name) != self._macro:
                rest, position = self.command(name, text, position)
                return printed + rest, position
            followed.add(name)
            macro = self._macros.definitions[name]
            expansion, position = self._macros.expand(macro, text, position)
            printed += expansion
            name = macro.tail or name
        return printed, position

    def _define_command(self, definer: str, text: str, position: int) -> Step:
        macro, position = read_definition(definer, text, position)
        if macro is None:
            return "", position
        name, known = macro.name, self._macros.definitions
        if name in self._built_in and (name in commands.STRUCTURAL or "\\@" in macro.body):
            return "", position
        if name in COMMAND_DEFINERS or (definer == "providecommand" and name in known):
            return "", position
        self._environments.learn_command(name, macro.body)
        macro = split_tail(macro)
        if definer == "let" and macro.tail in known:
            macro = known[macro.tail]._replace(name=name)
        self._macros.define(macro)
        is_alias = name in self._environments.command_edges
        self._handlers[name] = self._alias if is_alias else self._macro
        return "", position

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

    def _declare_flag(self, name: str, text: str, position: int) -> Step:
        match = _FLAG.match(text, position)
        if match is None:
            return "", position
        self._conditionals.declare(match[1])
        return "", match.end()


def _read_environment_name(text: str, position: int) -> tuple[str, int]:
    match = _ENVIRONMENT_NAME.match(text, position)
    return (match[1], match.end()) if match else ("", position)
