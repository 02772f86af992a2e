"""What an embedded font program says about its glyphs."""


class Program:
    def __init__(self) -> None:
        self.encoding: dict[int, str] = {}  # code to glyph name
        self.glyph_ids: dict[int, int] = {}  # code to glyph, from a symbol or Macintosh cmap
        self.names: list[str] = []  # by glyph
        self.characters: dict[int, str] = {}  # by glyph, from a Unicode cmap
        self.glyphs_by_cid: dict[int, int] = {}
        self.collection = ""
        self.outlines = b"", b"", b""  # of TrueType: the tables `head`, `loca` and `glyf`
