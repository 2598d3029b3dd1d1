"""What strip_latex keeps and removes, one kind of construct a case."""

import pytest

from semwarehouse_ingestion.text.latex import strip_latex

KEPT = [
    (
        r"A \emph{very} {\bf bold} un{\em believ}able \textbf{i}dea.",
        "A very bold unbelievable idea.",
    ),
    (r"\section[Short]{Long title}\label{s} Text.", "Long title.\n\nText."),
    (r"\subsection*{Why?} Because.", "Why?\n\nBecause."),
    (r"Owls\footnote{Mostly barn owls} hunt.", "Owls hunt.\n\nMostly barn owls."),
    (r"Owls hunt \footnote{At night.}.", "Owls hunt.\n\nAt night."),
    (r"\begin{itemize}[nosep]\item One. \item[Owls:] two.\end{itemize}", "One.\n\nOwls: two."),
    (r"\begin{theorem}[Owl rule] All owls hunt.\end{theorem}", "Owl rule. All owls hunt."),
    (r"\begin{minipage}[t]{0.4\textwidth}Inside.\end{minipage}", "Inside."),
    (r"\textcolor{red}{Red} \href{http://a.org/%7Eb}{link} text.", "Red link text."),
    (r"\unheardof[x=1]{kept}{both} \unheardof{sec:key} here", "kept both here"),
    (r"\texorpdfstring{Shown}{bookmark} once", "Shown once"),
    ("one\ntwo\n\n\nthree", "one two\n\nthree"),
    ("one\r\ntwo % gone\r\n\r\nthree", "one two\n\nthree"),
    ("one\n\\noindent\n\\vspace{1ex}\n% gone\ntwo", "one two"),
    ("Null, ναι, да, हिन्दी.", "Null, ναι, да, हिन्दी."),
]

CHARACTERS = [
    (r"na\"ive na\"{\i}ve na\"\i ve na{\"\i}ve", "naïve naïve naïve naïve"),
    (r"Schr\"{o}dinger Erd\H{o}s Erd\H os \v{C}ech", "Schrödinger Erdős Erdős Čech"),
    (r"fa\c{c}ade fa\c cade Nguy\~{\^e}n", "façade façade Nguyễn"),
    (r"Stra\ss e Gr{\"o}{\ss}e S{\o}ren \L{}ukasiewicz", "Straße Größe Søren Łukasiewicz"),
    (r"50\% of R\&D costs \$5, a\_b \#1 \{x\}", "50% of R&D costs $5, a_b #1 {x}"),
    (
        r"hy\-phen\-ated, Dr.~Owl, dif\/fer, a\\b, c\\[2mm]d",
        "hyphenated, Dr. Owl, differ, a b, c d",
    ),
    ("``Owls''---and `mice'--too", "\"Owls\"—and 'mice'–too"),
    ("joi% gone\n  ned \\bf% gone\nword", "joined word"),
    ("row\\\\% gone\nnext", "row next"),
]

REMOVED = [
    r"$x$", r"$a$$b$", r"\(x\)", r"$$x$$", r"\[ x \]", "$x +\ny$", r"$\text{if $y$ is odd}$",
    r"$\$ x$", r"\ensuremath{x}", r"\begin{align*} a \\[1ex] b \end{align*}",
    r"\begin{equation}\begin{array}{c} x \end{array} y \end{equation}", r"\be x \ee",
    r"\cite{key}", r"\citep[see][p.~3]{a,b}", r"(\citealt{a}; \citealt{b})", r"\eqref{e}",
    r"(see Section~\ref{s})", r"\label{x}", r"\myref{x}", r"\url{http://a.org/%20_$}",
    "https://a.org/b_c", r"\verb|%$ {|", r"\lstinline[a=b]!x!", r"\input{part}", r"\input part",
    "\\begin{verbatim}\n100% $ \\end{verbatim}", "\\begin{comment}\na\n\nb\n\\end{comment}",
    "% \\begin{verbatim}\n", r"\iffalse a \ifx\b\c d \else e \fi $f \iff g$ \fi", r"\if0 a \fi",
    r"\begin{tabular}{ll} a & \begin{tabular}{c} b \end{tabular} \\ c \end{tabular}",
    r"\begin{tikzpicture} \node {a}; \end{tikzpicture}", r"\tikzstyle{a}=[fill=red]",
    r"\begin{algorithmic} \State step \end{algorithmic}", r"\includegraphics[width=3cm]{a.pdf}",
    r"\begin{thebibliography}{9} \bibitem{a} Author. \end{thebibliography}",
    "\\author{A. Owl \\thanks{Barn}\n\n \\and B. Mouse}", r"\vskip 2mm plus 1fil",
    r"\parindent=0pt", r"\looseness=-1", r"\setlength{\parskip}{1ex}", r"\setlength\parskip{1ex}",
]  # fmt: skip

PUNCTUATION = [
    (r"Owls hunt~\cite{a}, mice hide \cite{b}.", "Owls hunt, mice hide."),
    (r"Take $a$, $b$, $c$ apart.", "Take apart."),
    (r"The $i$th $k$-means run has rank-$r$ data.", "The means run has rank data."),
    (r"It equals \begin{equation} x\,. \label{e} \end{equation} Then", "It equals. Then"),
    (r"It equals $x.$ Then \[ \left. y \right. \] holds", "It equals. Then holds"),
    (
        r"Owls \begin{figure}[t]\centering junk \caption[s]{A barn}\end{figure} hunt.",
        "Owls hunt.\n\nA barn.",
    ),
]

DOCUMENTS = [
    (r"\documentclass{a} junk \title{T} \begin{document} Body. \end{document} junk", "Body."),
    (r"\begin{abstract}Gist.\end{abstract} junk \begin{document}Body.", "Gist.\n\nBody."),
    (r"\abstract{Gist.} junk \begin{document}Body.", "Gist.\n\nBody."),
    (r"\begin{document}\abstract{Gist.} Body.", "Gist. Body."),
    (r"\begin{document}{\Large Title} A. Owl \begin{abstract}Gist.\end{abstract}", "Gist."),
    (r"\begin{document}\section{A} b \begin{abstract}c\end{abstract}", "A.\n\nb\n\nc"),
    (r"\begin{document}\twocolumn[\icmltitle{T} \vskip 1in] Body.", "Body."),
    (r"\begin{document}a \begin{document}b\end{document} c\end{document} d", "a\n\nb\n\nc"),
    ("\\begin{document}a\n%\\end{document}\n\\iffalse\\end{document}\\fi b", "a b"),
    (r"a \section*{References} [1] A. Owl. \section{Proofs} b", "a\n\nProofs.\n\nb"),
    (r"\newif\ifdraft \ifdraft a \else b \fi \drafttrue \ifdraft c \else d \fi", "b c"),
    ("", ""),
]

DEFINITIONS = [
    (r"\newcommand{\method}{DeepNet\xspace} \method is \method{}'s", "DeepNet is DeepNet's"),
    (r"\def\a{\b} \def\b{owl} \a s \renewcommand\b{mouse} \a", "owl s mouse"),
    (
        r"\newcommand{\pair}[2][barn]{#2 of #1} \pair{owl}, \pair[elm]{bat}",
        "owl of barn, bat of elm",
    ),
    ("\\def\\n#1{\\footnote{#1}} a\\n{b\n\nc} d", "a d\n\nb c."),
    (r"\def\twice#1{#1 #1} \twice{\twice{ho}}", "ho ho ho ho"),
    ("\\newcommand{\\hide}[1]{} a \\hide{b\n\nc} d", "a d"),
    (r"\newcommand{\m}[1]{$#1$} a \m{x} b", "a b"),
    (r"\newcommand{\see}{as in \cite} \let\c\citep a \see{k} \c{k} b", "a as in b"),
    (r"\def\a{x} \let\old\a \def\a{\old y} \a", "x y"),
    (r"\newcommand{\s}[1]{\section{#1}} \s{Why?} \s{So}", "Why?\n\nSo."),
    (r"\renewcommand{\section}{\@startsection{a}{1}{0}{0}{0}{b}} \section{T}", "T."),
    (r"\def\short#1#2{\expandafter\def\csname #1\endcsname{#2}} \short{nn}{NN} \nn", "NN"),
    (r"\NewDocumentCommand{\w}{O{z} m}{#2} \w[a]{owl}", "owl"),
    (r"\newcommand{\bq}{\begin{equation}}\newcommand{\eq}{\end{equation}} a \bq x \eq b", "a b"),
    (r"\def\on{\begin{eqnarray}} \def\off{\end{eqnarray}} a \begin{eqnarray} x \off b", "a b"),
    (r"\let\on\equation \let\off\endequation \let\go\on a \go x \off b", "a b"),
    (r"\def\on{$$} \def\off{$$} a \on x \off b", "a b"),
    (r"\newenvironment{eq}{\begin{equation}}{\end{equation}} a \begin{eq}x\end{eq} b", "a b"),
    (r"\newcommand{\bv}{\begin{verbatim}} \excludecomment{n} a \begin{n}x\end{n} b", "a b"),
    (r"\newcommand{\be}{to be} or not \be", "or not to be"),
    (r"\def\a{x\a} \def\b{y\c} \def\c{z\b} \a, \b.", "x, yz."),
]


@pytest.mark.parametrize(
    ("source", "prose"), KEPT + CHARACTERS + PUNCTUATION + DOCUMENTS + DEFINITIONS
)
def test_source_reads_as_prose(source, prose):
    assert strip_latex(source) == prose


@pytest.mark.parametrize("construct", REMOVED)
def test_construct_leaves_nothing(construct):
    assert strip_latex(f"before {construct} after") == "before after"


def test_definitions_do_not_outlive_their_paper():
    strip_latex(r"\def\word{owl} \def\be{bee} \excludecomment{quote}")
    assert strip_latex(r"a \word \be x \ee \begin{quote}b\end{quote}") == "a\n\nb"
