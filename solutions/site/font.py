"""Cut Latin Modern Math down to the glyphs that a first course needs.

Usage: python -m solutions.site.font latinmodern-math.otf docs/assets/fonts/maths.woff2
"""

import sys

_RANGES = (
    "20-7E,A0,AC,AF,B1,B7,D7,2C6,2C7,2D9,2DC,302-305,307,391-3A9,"  # text, accents, capital Greek
    "2016,2019,2026,2032-2034,203E,2061-2063,210E,2112,2113,2115,211D,2124,"
    "2190,2192,21A6,21D0,21D2,21D4,27F6,27F8-27FA,"  # arrows
    "2200,2202,2203,2205,2207-2209,220F,2211,2212,2216-2218,221A,221D,221E,2223,2225,2229-222B,"
    "223C,2248,2254,2260,2261,2264,2265,226A,226B,227B,2282,2286,2297,2299,22A4,22A5,22C5,22C6,"
    "22EE,22EF,22F1,2308-230B,23DE,23DF,27C2,27E8,27E9,2AAF,2AB0,"
    "1D434-1D467,1D6FC-1D71B,"  # italic Latin and Greek
    "1D49E,1D49F,1D4A9,1D4AA,1D53C,1D7CE,1D7CF,1D7D9"  # script C D N O, expectation, bold 0 and 1
)


def main(source: str, target: str) -> None:
    from fontTools import subset, ttLib

    font = ttLib.TTFont(source, recalcTimestamp=False)
    for table in font["cmap"].tables:  # Chromium does not pick the primes meant for superscripts
        for point in {0x2032, 0x2033, 0x2034} & table.cmap.keys():
            table.cmap[point] = table.cmap[point].removesuffix(".st") + ".st"  # tables are shared
    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(_RANGES))
    cutter.subset(font)
    # Browsers apply this drop to single letters too, unlike TeX, which sinks the i of y_i.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 50
    for record in font["name"].names:  # the licence asks for a changed font to be renamed
        if record.nameID in (1, 3, 4, 6):
            record.string = "WorkedMaths"
    font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
