"""LaTeX: an article, or Beamer for slides. The style's fonts are replaced by TeX's nearest ones."""

import re
import zlib
from string import Template

from ..model import Block, Code, Document, Figure, Items, PageBreak, Panel, Panels, Shape, Table, Text
from ..style import GUTTER, PANEL_PADDING, Style
from .latex_tables import ALIGNS, table
from .latex_text import escape, font, inline

SERIF_PACKAGES = {"Liberation Serif": "mathptmx", "Caladea": "charter", "DejaVu Serif": "mathpazo"}
PREAMBLE = Template(r"""
\usepackage[T1]{fontenc}\usepackage{$serif,helvet,courier}
\usepackage{array,booktabs,colortbl,multirow,longtable,tikz,lineno,lastpage,alltt,wrapfig}
\input{glyphtounicode}\pdfgentounicode=1
\setlength{\parindent}{0pt}\setlength{\tabcolsep}{4pt}\setlength{\columnsep}{${gutter}pt}\sloppy
\hypersetup{hidelinks,bookmarksdepth=$bookmarks}
""")
ARTICLE = Template(r"""\documentclass[$options]{article}
\usepackage[paperwidth=${width}bp,paperheight=${height}bp,margin=${margin}bp,headsep=14pt,footskip=26pt]{geometry}
\usepackage{xcolor,fancyhdr}\usepackage[hyperfootnotes=false]{hyperref}\raggedbottom
\pagestyle{fancy}\fancyhf{}\lhead{$header}\lfoot{$footer}\cfoot{$number}\renewcommand{\headrulewidth}{${rule}pt}
\renewcommand{\footnotesize}{$small}""")
BEAMER = Template(r"""\documentclass{beamer}
\geometry{paperwidth=${width}bp,paperheight=${height}bp}
\setbeamersize{text margin left=${margin}bp,text margin right=${margin}bp}
\setbeamertemplate{navigation symbols}{}\setbeamertemplate{frametitle}{\vskip 30pt\insertframetitle\par}
\setbeamertemplate{footline}{\hspace{${margin}bp}$footer\hfill $number\hspace{${margin}bp}\vspace{14pt}}""")


def write(document: Document) -> str:
    style = document.style
    number = document.page_number.replace("{page}", r"\thepage{}").replace("{pages}", r"\pageref*{LastPage}")
    values = {
        "options": "twocolumn" if style.columns > 1 else "",
        "width": style.page[0],
        "height": style.page[1],
        "margin": style.margin,
        "gutter": GUTTER,
        "small": font(style.small),
        "header": font(style.small) + escape(document.header),
        "footer": font(style.small) + escape(document.footer),
        "number": font(style.small) + number,
        "rule": 0.4 if document.header else 0,
        "serif": SERIF_PACKAGES.get(style.body.font, "mathptmx"),
        "bookmarks": 3 if style.bookmarks else -2,
    }
    if document.kind == "slides":
        start, body = BEAMER, "".join(frame(slide, style) for slide in document.slides())
    else:
        start, body = (
            ARTICLE,
            front_matter(document) + r"\linenumbers " * style.line_numbers + blocks(document.body, style),
        )
    whole_words = r"\hyphenpenalty=10000 " * (style.language != "en")  # only English patterns are installed
    return (
        start.substitute(values)
        + PREAMBLE.substitute(values)
        + f"\\begin{{document}}{whole_words}{font(style.body)}\n{body}\n\\end{{document}}\n"
    )


def front_matter(document: Document) -> str:
    front = blocks(document.front, document.style)
    if document.style.columns == 1:
        return front
    return (
        rf"\onecolumn {front}\twocolumn "
        if isinstance(document.front[-1], PageBreak)
        else rf"\twocolumn[{{{front}\medskip}}]"
    )


def frame(slide: list[Block], style: Style) -> str:
    title, *rest = slide
    if title.role == "title":
        return f"\\begin{{frame}}\n{blocks(slide, style)}\n\\end{{frame}}\n"
    heading = font(title.look) + inline(title.spans)
    start = rf"\section{{{inline(title.spans)}}}\begin{{frame}}[t]{{{heading}}}\medskip"
    return f"{start}\n{blocks(rest, style)}\n\\end{{frame}}\n"


def blocks(given: list[Block], style: Style, boxed: bool = False) -> str:
    return "\n".join(block(each, style, boxed) for each in given)


def block(given: Block, style: Style, boxed: bool) -> str:
    match given:
        case Text():
            return text(given)
        case Items():
            return items(given)
        case Code():
            lines = "\n".join(re.sub(r"[{}]", r"\\\g<0>", line) for line in given.printed())
            return f"{{{font(given.look)}\\begin{{alltt}}\n{lines}\n\\end{{alltt}}}}"
        case Table(caption=Text()):
            return rf"\begin{{table}}[htbp]{text(given.caption)}\centering {table(given, style, False)}\end{{table}}"
        case Table():
            return rf"\par {table(given, style, not boxed and len(given.rows) > 8)}\par\medskip"
        case Figure(caption=None):
            return rf"\par\smallskip{{\centering {drawing(given)}\par}}\smallskip"
        case Figure():
            return rf"\begin{{figure}}[htbp]{{\centering {drawing(given)}\par}}{text(given.caption)}\end{{figure}}"
        case Panels(side="left" | "right"):
            return flowing(given, style)
        case Panels():
            return panels(given, style)
        case PageBreak():
            return r"\clearpage"


def text(given: Text) -> str:
    look, content = given.look, inline(given.spans)
    if given.marker:
        content = rf"\makebox[{-look.first_indent}pt][l]{{{given.marker}}}{content}"
    if look.fill:
        bar = rf"\parbox{{\dimexpr\linewidth-8pt}}{{{ALIGNS[look.align]}\strut {content}\strut}}"
        content = rf"\fboxsep=4pt\colorbox[HTML]{{{look.fill}}}{{{bar}}}"
    if given.tail:
        content += (r"\dotfill " if given.role == "contents" else r"\hfill ") + given.tail
    start = rf"\vspace*{{{look.before}pt}}" if given.role == "title" else rf"\addvspace{{{look.before:.1f}pt}}"
    if given.role == "heading":
        title = escape(given.plain.replace("\n", " "))
        start = rf"\addpenalty{{-300}}{start}\pdfbookmark[{given.level}]{{{title}}}{{{zlib.crc32(title.encode())}}}"
    align = ALIGNS.get(look.align, "")
    indents = rf"\advance\leftskip {look.indent}pt\parindent={look.first_indent}pt"
    if given.role == "heading":  # no page may end inside it, where it wraps or where it is broken
        indents, content = indents + r"\interlinepenalty=10000", content.replace(r"\\", r"\\*")
    end = r"\nobreak\vspace{2pt}\hrule" * look.rule_below + r"\nobreak" * (given.role in ("heading", "label"))
    return rf"\par{start}{{{align}{indents}{font(look)}{content}\par}}{end}\vskip {look.after:.1f}pt "


def items(given: Items) -> str:
    look = given.look
    entries = "".join(
        f"\\item[{{{marker}}}] {inline(item.spans)}\n{items(item.below) if item.below else ''}"
        for marker, item in given.marked()
    )
    lengths = rf"\leftmargin={2.2 * look.size + look.indent:.1f}pt\labelwidth=2em"
    lengths += rf"\itemsep={look.after:.1f}pt\parsep=0pt\topsep=3pt"
    return rf"{{{font(look)}\begin{{list}}{{}}{{{lengths}}}\raggedright {entries}\end{{list}}}}"


def panel(given: Panel, style: Style) -> str:
    share, inner, fill, border = given
    width = rf"\dimexpr {share:.3f}\linewidth-{6 + 2 * PANEL_PADDING * bool(fill or border)}pt\relax"
    box = rf"\begin{{minipage}}[t]{{{width}}}\vspace{{0pt}}{blocks(inner, style, True)}\end{{minipage}}"
    if border:
        return rf"\fcolorbox[HTML]{{{border}}}{{{fill or 'FFFFFF'}}}{{{box}}}"
    return rf"\colorbox[HTML]{{{fill}}}{{{box}}}" if fill else box


def panels(given: Panels, style: Style) -> str:
    boxes = (panel(each, style) for each in given.panels)
    return rf"\par\medskip{{\fboxsep={PANEL_PADDING}pt\noindent " + r"\hfill".join(boxes) + r"\par}\medskip"


def flowing(given: Panels, style: Style) -> str:
    aside, main = given.panels
    start = (
        rf"\intextsep=0pt\begin{{wrapfigure}}{{{given.side[0]}}}{{{aside.share}\linewidth}}\fboxsep={PANEL_PADDING}pt"
    )
    floated = rf"{start}{panel(aside._replace(share=1), style)}\par\medskip\end{{wrapfigure}}"
    flow = r"\par ".join(inline(each.spans) for each in main.blocks)  # a group round each would end the wrapping
    return rf"\par\begin{{minipage}}{{\linewidth}}\parskip=6pt{floated}{flow}\par\end{{minipage}}\par\medskip"


def picture_name(given: Figure) -> str:
    return f"picture{zlib.crc32(given.png)}.png"


def drawing(given: Figure) -> str:
    if given.png:
        return rf"\includegraphics[width={given.width}pt,height={given.height}pt]{{{picture_name(given)}}}"
    return (
        rf"{font(given.look)}\begin{{tikzpicture}}[x=1pt,y=-1pt]{''.join(map(shape, given.shapes))}\end{{tikzpicture}}"
    )


def shape(given: Shape) -> str:
    kind, x, y, width, height, colour, label, points = given
    ink = rf"\definecolor{{ink}}{{HTML}}{{{colour}}}"
    if kind == "polygon":
        return (
            rf"{ink}\fill[ink] " + "".join(f"({x + right:.1f},{y + down:.1f})--" for right, down in points) + "cycle;"
        )
    if kind == "legend":
        return rf"\node[right,inner sep=0] at ({x:.1f},{y + height / 2:.1f}) {{{escape(label)}}};"
    if kind == "label":
        return rf"\node at ({x + width / 2:.1f},{y + height / 2:.1f}) {{{escape(label)}}};"
    command, path = ("fill", "rectangle") if kind == "box" else ("draw", "--")
    return rf"{ink}\{command}[ink] ({x:.1f},{y:.1f}) {path} +({width:.1f},{height:.1f});"
