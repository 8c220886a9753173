"""The picture that a chat app shows beside a match's link."""

from io import BytesIO

from anyascii import anyascii
from django.utils.translation import gettext as _

from games.allfours.display.match_report import Report

SIZE = (1200, 630)
_DEEP, _FELT, _GOLD, _PAPER, _MUTED = "#0b4237", "#136a55", "#f2b632", "#f7f3ea", "#cfe5dc"
_WIDEST_NAME = 450


def picture_of(report: Report, site_name: str) -> bytes:
    # Few requests need Pillow, so a server does not carry it from the start.
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", SIZE, _DEEP)
    pen = ImageDraw.Draw(image)

    def write(text: str, x: int, y: int, size: float, colour: str, widest: int) -> None:
        text = anyascii(text)  # Pillow's own font has little else.
        length = ImageFont.load_default(size).getlength(text)
        size *= min(1, widest / max(length, 1))
        font = ImageFont.load_default(size)
        pen.text((x, y), text, colour, font, "mm", stroke_width=size / 60, stroke_fill=colour)

    pen.rounded_rectangle((40, 110, 1160, 540), 60, _FELT, _GOLD, 3)
    write(f"{_('All Fours')}: {report.rules}", 600, 58, 46, _PAPER, 1100)
    write(_("Voided by a moderator") if report.is_voided else site_name, 600, 586, 36, _MUTED, 1100)
    pen.rounded_rectangle((570, 229, 630, 243), 7, _MUTED)
    first = _PAPER if report.is_level or report.was_stopped else _GOLD
    for side, x, colour in (report.winners, 320, first), (report.losers, 880, _PAPER):
        write(str(side.score), x, 232, 190, colour, _WIDEST_NAME)
        for row, name in enumerate(side.players):
            y = 393 + 62 * row - 31 * (len(side.players) - 1)
            write(name, x, y, 54, colour, _WIDEST_NAME)
        hanged = _("Hang Jacks: %(count)s") % {"count": side.hang_jacks}
        write(hanged, x, 492, 32, _MUTED, _WIDEST_NAME)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()
