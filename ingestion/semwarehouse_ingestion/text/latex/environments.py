"""Environments that hold no prose: which they are, their authors' aliases, and where they end."""

import re
from enum import Enum, auto
from typing import NamedTuple

from semwarehouse_ingestion.text.latex.commands import HEADINGS, by_count, names
from semwarehouse_ingestion.text.latex.recovery import prose_start
from semwarehouse_ingestion.text.latex.syntax import MAX_NESTING, NAME


class Kind(Enum):
    MATH = auto()
    FLOAT = auto()  # only its captions are prose
    HIDDEN = auto()


class Edge(NamedTuple):
    kind: Kind
    opens: bool | None  # None for $$, which both opens and closes


_NAMES = {
    Kind.MATH: "equation eqnarray align alignat flalign xalignat gather multline displaymath math"
    " subequations subeqnarray IEEEeqnarray dmath empheq array split aligned gathered cases matrix"
    " pmatrix bmatrix vmatrix smallmatrix mathpar",
    Kind.FLOAT: "figure table subfigure subtable wrapfigure wraptable sidewaysfigure sidewaystable"
    " SCfigure marginfigure teaserfigure floatingfigure longtable deluxetable algorithm algorithm2e"
    " listing",
    Kind.HIDDEN: "tabular tabularx tabulary tabu supertabular tabbing algorithmic pseudocode"
    " tikzpicture tikzcd pgfpicture picture pspicture xy CD prooftree forest thebibliography"
    " references biblist keywords keyword IEEEkeywords AMS icmlauthorlist aug kframe Schunk"
    " Highlighting verbatim Verbatim lstlisting alltt comment",
}
_KINDS = {name: kind for kind, spaced in _NAMES.items() for name in names(spaced)}

# Environments that hold prose after this many arguments, and whose options are settings.
LAYOUT_ARGUMENTS = by_count(
    "itemize enumerate description compactitem compactenum inparaenum mdframed tcolorbox",
    "minipage multicols spacing adjustbox otherlanguage addmargin boxedminipage turn",
    "list adjustwidth restatable CJK",
)

_OPEN_MATH, _CLOSE_MATH = Edge(Kind.MATH, True), Edge(Kind.MATH, False)
# So customary that they are honoured when their definitions are in a file that we do not have.
_CUSTOMARY = "be:ee beq:eeq bea:eea beqa:eeqa beqn:eeqn beqar:eeqar [:] (:)"
_COMMAND_EDGES: dict[str, tuple[Edge, ...]] = {
    name: (edge,)
    for pair in _CUSTOMARY.split()
    for name, edge in zip(pair.split(":"), (_OPEN_MATH, _CLOSE_MATH), strict=True)
}
# \equation and \endequation are what \begin{equation} and \end{equation} call.
_PLAIN_TEX_EDGES = {
    prefix + name: (Edge(_KINDS[name], not prefix),)
    for name in names("equation eqnarray align gather multline displaymath verbatim")
    for prefix in ("", "end")
}

_EXPLICIT = r"\\(?:(begin|end) ?\{([^{}\\\n]*+)\}|([\[\]()]"
_EXPLICIT_EDGE = re.compile(rf"{_EXPLICIT}|(?:sub)*section\b))")
_ANY_EDGE = re.compile(rf"{_EXPLICIT}|{NAME}))")
_COMMAND_NAME = re.compile(rf"\\({NAME}|.)")
_EDGE_COMMANDS = frozenset(["begin", "end", *_PLAIN_TEX_EDGES])


class Environments:
    """One paper's environments, with the aliases that it has defined so far."""

    def __init__(self) -> None:
        self.kinds = dict(_KINDS)
        self.command_edges = dict(_COMMAND_EDGES)
        self._edge_pattern = _EXPLICIT_EDGE

    def kind(self, name: str) -> Kind | None:
        return self.kinds.get(name.rstrip("*"))

    def learn_command(self, name: str, body: str) -> None:
        """Note whether a macro opens or closes an environment, as \\be and \\ee do."""
        if edges := self._unpaired_edges(body):
            self.command_edges[name] = edges
            self._edge_pattern = _ANY_EDGE
        else:
            self.command_edges.pop(name, None)

    def learn_environment(self, name: str, opening: str) -> None:
        edges = self._unpaired_edges(opening)
        if edges and edges[0].opens is not False:
            self.kinds[name.rstrip("*")] = edges[0].kind

    def end(self, text: str, position: int, opened: list[Kind], by_alias: bool) -> tuple[int, int]:
        """Where the content stops and where the text resumes, whether it is closed or not."""
        pattern = _ANY_EDGE if by_alias else self._edge_pattern
        for match in pattern.finditer(text, position):
            if edges := self._edges(match):
                if not all(_apply(edge, opened) for edge in edges):
                    break
                if not opened:
                    return match.span()
            elif match[3] in HEADINGS:
                break
        resume = prose_start(text, position)
        return resume, resume

    def _edges(self, match: re.Match[str]) -> tuple[Edge, ...]:
        side, environment, command = match.groups()
        if command:
            return self.command_edges.get(command, ())
        kind = self.kind(environment)
        return (Edge(kind, side == "begin"),) if kind else ()

    def _unpaired_edges(self, body: str) -> tuple[Edge, ...]:
        if "$$" in body and body.count("$") == 2:
            return (Edge(Kind.MATH, None),)
        called = _COMMAND_NAME.findall(body)
        if self.command_edges.keys().isdisjoint(called) and _EDGE_COMMANDS.isdisjoint(called):
            return ()
        unpaired: list[Edge] = []
        for match in _ANY_EDGE.finditer(body):
            for edge in self._edges(match) or _PLAIN_TEX_EDGES.get(match[3], ()):
                if edge.opens is False and unpaired and unpaired[-1] == (edge.kind, True):
                    unpaired.pop()
                else:
                    unpaired.append(edge)
        return tuple(unpaired[:MAX_NESTING])


def _apply(edge: Edge, opened: list[Kind]) -> bool:
    """Open or close one level; False if the edge shows that the environment is never closed."""
    if edge.opens:
        opened.append(edge.kind)
        return len(opened) <= MAX_NESTING
    if edge.kind not in opened:
        return edge.opens is None or not opened
    while opened.pop() is not edge.kind:
        pass
    return True
