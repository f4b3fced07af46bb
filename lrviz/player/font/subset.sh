#!/bin/sh
# Makes math.woff2 from STIX Two Math 2.12, which is in Debian's texlive-fonts-extra.
#   pip install fonttools brotli
#   sh subset.sh /usr/share/texlive/texmf-dist/fonts/opentype/public/stix2-otf/STIXTwoMath-Regular.otf
set -e
latin=20-7E,A0,A8,AC,AF-B1,B4,B7,D7,F7,131,237
accents=2C6-2C7,2C9,2D8-2DC,300-308,30C,332,338,203E,20D7,23B4-23B5,23DC-23DF
greek=391-3A9,3B1-3C9,3D1,3D5-3D6,3F1,3F5
punctuation=2002-200B,2013-2014,2016,2020,2022,2026,202F,2032-2034,205F,2061-2064
letterlike=2102,210B,210E-2113,2115,2119-211D,2124,212C,2130-2131,2133
arrows=2190-2195,21A6,21D0-21D4,27F5-27FA
operators=2200-220B,220F-2213,2215-221A,221D-221E,2223-222E,2236,223C,2243,2245,2248,2254,225C
relations=2260-2261,2264-2265,226A-226B,227A-227B,2282-2287,2295,2297,2299,22A4-22A5,2A7D-2A7E
others=22C0-22C3,22C5-22C6,22EE-22F1,2308-230B,27C2,27E8-27E9
# Bold, italic and bold italic Latin; script and double-struck capitals; Greek; bold digits.
alphabets=1D400-1D4B5,1D538-1D550,1D6A4-1D6A5,1D6A8-1D755,1D7CE-1D7D9

subset="$(dirname "$0")/math.woff2"
# The shapes for subscripts (ssty) would double the file.
pyftsubset "$1" --output-file="$subset" --flavor=woff2 --no-hinting --desubroutinize \
  --layout-features=dtls --name-IDs=0,1,2,3,4,5,6,13,14 \
  --unicodes="$latin,$accents,$greek,$punctuation,$letterlike,$arrows,$operators,$relations,$others,$alphabets"

# A changed font takes a name of its own.
python - "$subset" <<'PYTHON'
import sys
from fontTools.ttLib import TTFont

font = TTFont(sys.argv[1], recalcTimestamp=False)
for record in font["name"].names:
    if record.nameID in (1, 3, 4, 6):
        record.string = "lrvizMath"
cff = font["CFF "].cff
cff.fontNames[0] = cff[0].FullName = cff[0].FamilyName = "lrvizMath"
font.save(sys.argv[1])
PYTHON
