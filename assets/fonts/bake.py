"""Makes the game's fonts from EB Garamond: `python3 bake.py FOLDER`.

FOLDER holds the TrueType files of Debian's fonts-ebgaramond and fonts-ebgaramond-extra.
It needs `pip install fonttools`. egui has no OpenType switches, so the lining figures
that counters and tables need are made each font's own.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FONTS = {"text": "EBGaramond08-Regular", "italic": "EBGaramond08-Italic", "small-caps": "EBGaramondSC08-Regular"}
DIGITS = "zero one two three four five six seven eight nine".split()
LATIN_GREEK_CYRILLIC_AND_MARKS = [*range(0x20, 0x530), *range(0x1E00, 0x1F00), *range(0x2010, 0x2213)]
ITALIC_SLANT = 0.25
# These are drawn without their strokes.
UNFINISHED = {"text": "", "italic": "ŁłĐđÐĦħ", "small-caps": "ĐÐ"}


def is_drawn(font: TTFont, glyph_name: str) -> bool:
    """Some glyphs are blank, and some are built from a blank part."""
    glyph = font["glyf"][glyph_name]
    if glyph.isComposite():
        return all(is_drawn(font, part.glyphName) for part in glyph.components)
    return bool(glyph.numberOfContours > 0)


def drawn_letters(font: TTFont) -> dict[int, str]:
    glyphs = font.getBestCmap().items()
    return {code: name for code, name in glyphs if chr(code).isalpha() and is_drawn(font, name)}


def borrow(font: TTFont, lender: TTFont, glyph_name: str, slant: float) -> str:
    """Copies a glyph, and returns its new name."""
    outline = DecomposingRecordingPen(lender.getGlyphSet())
    lender.getGlyphSet()[glyph_name].draw(outline)
    pen = TTGlyphPen(None)
    outline.replay(TransformPen(pen, (1, 0, slant, 1, -slant * 200, 0)))
    glyph = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    name = f"{glyph_name}.borrowed"
    font["hmtx"][name] = (lender["hmtx"][glyph_name][0], glyph.xMin)
    font["glyf"][name] = glyph
    font.setGlyphOrder(font["glyf"].glyphOrder)
    return name


def bake(folder: Path, name: str) -> None:
    font = TTFont(folder / f"{FONTS[name]}.ttf")
    font.ensureDecompiled()
    upright = TTFont(folder / f"{FONTS['text']}.ttf")
    # A letter that this face lacks comes from the upright one. One that both lack is left unmapped.
    letters = drawn_letters(font)
    for code, glyph_name in drawn_letters(upright).items():
        if code not in letters or chr(code) in UNFINISHED[name]:
            letters[code] = borrow(font, upright, glyph_name, ITALIC_SLANT if name == "italic" else 0)
    others = {code: glyph for code, glyph in font.getBestCmap().items() if not chr(code).isalpha()}
    others.update({ord("0") + value: f"{digit}.lnum" for value, digit in enumerate(DIGITS)})
    others.update({ord("−"): "endash", ord("'"): "quoteright"})
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap = {code: glyph for code, glyph in (letters | others).items() if code <= 0xFFFF}
    # egui sets lines by these, and the font's own leave no room between them.
    font["hhea"].ascent = font["OS/2"].sTypoAscender = 840
    font["hhea"].descent = font["OS/2"].sTypoDescender = -300
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=LATIN_GREEK_CYRILLIC_AND_MARKS)
    subsetter.subset(font)
    font.save(Path(__file__).parent / f"{name}.ttf")


for face in FONTS:
    bake(Path(sys.argv[1]), face)
