"""Makes the game's fonts from EB Garamond: `python3 bake.py FOLDER`.

FOLDER holds the TrueType files of Debian's fonts-ebgaramond and fonts-ebgaramond-extra.
It needs `pip install fonttools`. egui has no OpenType switches, so the lining figures
that counters and tables need are made each font's own.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = {"EBGaramond08-Regular": "text", "EBGaramond08-Italic": "italic", "EBGaramondSC08-Regular": "small-caps"}
DIGITS = "zero one two three four five six seven eight nine".split()
LATIN_GREEK_CYRILLIC_AND_MARKS = [*range(0x20, 0x530), *range(0x1E00, 0x1F00), *range(0x2010, 0x2213)]

for source, name in FONTS.items():
    font = TTFont(Path(sys.argv[1]) / f"{source}.ttf")
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update({ord("0") + value: f"{digit}.lnum" for value, digit in enumerate(DIGITS)})
            table.cmap.update({ord("−"): "endash", ord("'"): "quoteright"})
    # egui sets lines by these, and the font's own leave no room between them.
    font["hhea"].ascent = font["OS/2"].sTypoAscender = 840
    font["hhea"].descent = font["OS/2"].sTypoDescender = -300
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=LATIN_GREEK_CYRILLIC_AND_MARKS)
    subsetter.subset(font)
    font.save(Path(__file__).parent / f"{name}.ttf")
