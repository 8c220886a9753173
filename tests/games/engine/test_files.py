import io
import json

import pytest

from games.engine.files import MAX_NESTING, MAX_RECORD_CHARS
from games.engine.malformed import Malformed
from games.engine.reader import Reader

RECORD = {
    "game": "klondike",
    "rules": {"draw": 3},
    "players": [{"name": 'Ann "}{" [[ \\'}, {"name": "Zoë"}],
    "moves": ["10♥>F", "draw"],
}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)
UNINDENTED = json.dumps(RECORD, ensure_ascii=False, indent=0)
TOO_LONG = "A record may be at most 1000000 characters long."
NO_OBJECT = "Line 1 is not a JSON object. In JSON Lines, each line is a record."


def read(text, encoding="utf-8"):
    """The records in this text, with the words of any error in its place."""
    found = Reader().read(io.BytesIO(text.encode(encoding)))
    return [str(item) if isinstance(item, Malformed) else item for item in found]


TWO_RECORDS = {
    "JSON Lines": f"{LINE}\n{LINE}\n",
    "no final line end": f"{LINE}\n{LINE}",
    "blank lines": f"\n{LINE}\n  \n\n{LINE}\n\n",
    "Windows line ends": f"{PRETTY}\n{LINE}\n".replace("\n", "\r\n"),
    "old Mac line ends": f"{PRETTY}\n{LINE}\n".replace("\n", "\r"),
    "pretty-printed": f"{LINE}\n{PRETTY}\n",
    "pretty-printed without indentation": f"{UNINDENTED}\n{UNINDENTED}\n",
    "each brace on its own line": f"{UNINDENTED}\n{PRETTY}".replace('"rules": {', '"rules":\n  {'),
    "wrapped by hand": LINE.replace('"rules"', '\n "rules"') + "\n" + LINE,
    "indented with no-break spaces": f"{PRETTY}\n{PRETTY}".replace("  ", "\u00a0\u00a0"),
    "an array": json.dumps([RECORD, RECORD]),
    "a pretty-printed array": json.dumps([RECORD, RECORD], indent=2),
    "an array with a record a line": f"[\n{LINE},\n{LINE}\n]",
    "files joined with their byte order marks": f"\ufeff{LINE}\n\ufeff{LINE}\n",
    "files joined without line ends": f"{LINE}{LINE}",
    "pretty files joined without line ends": f"\ufeff{PRETTY}\ufeff{PRETTY}",
    "in a Markdown fence": f"```json\n{LINE}\n{PRETTY}\n```\n",
    "with comments between": f"// Monday\n{LINE}\n// Tuesday\n{LINE}\n",
}


@pytest.mark.parametrize("layout", TWO_RECORDS)
def test_records_are_found_however_they_are_laid_out(layout):
    assert read(TWO_RECORDS[layout]) == [RECORD, RECORD]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_records_are_found_in_any_encoding_of_unicode(encoding):
    assert read(f"{LINE}\r\n{PRETTY}\r\n", encoding) == [RECORD, RECORD]


def test_a_stray_byte_in_a_note_does_not_spoil_the_record():
    [record] = read('{"game": "klondike", "note": "Zoë"}', "cp1252")
    assert record["game"] == "klondike"


@pytest.mark.parametrize("before", [0, 1], ids=["first", "among others"])
@pytest.mark.parametrize("indent", ["", "  "], ids=["flush left", "indented"])
def test_a_line_cut_short_anywhere_spoils_only_itself(before, indent):
    for length in range(1, len(LINE)):
        lines = [LINE] * before + [LINE[:length], LINE, LINE]
        found = read("".join(f"{indent}{line}\n" for line in lines))
        assert f"line {before + 1}" in found.pop(before).lower(), LINE[:length]
        assert found == [RECORD] * (before + 2), LINE[:length]


def test_a_pretty_printed_record_cut_short_anywhere_spoils_only_itself():
    for length in range(1, len(PRETTY)):
        error, *rest = read(f"{PRETTY[:length]}\n{PRETTY}\n")
        assert (type(error), rest) == (str, [RECORD]), PRETTY[:length]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ('{"game": "klon', "The record is cut short at line 1."),
        ('["AS",', "The record is cut short at line 1."),
        ('{\n "game": 1,\n}', "Line 2 has a comma after the last item, which JSON forbids."),
        ('{"game": hello}', "Line 1, column 10 is not valid JSON: Expecting value."),
        *((text, NO_OBJECT) for text in ("hello", "[1, 2, 3]", "[]", "null")),
        ('[["AS"]]', 'A record is a JSON object, as in {"game": ...}.'),
        ('{"a": ' + "9" * 5000 + "}", "A number in the JSON is far too long."),
        ("[" * 100_000, "JSON may nest at most 20 deep."),
        ('{"a":' * 100_000, "JSON may nest at most 20 deep."),
        ('{"moves": [' + '"draw",' * MAX_RECORD_CHARS, TOO_LONG),
        (" " * 2 * MAX_RECORD_CHARS + LINE, TOO_LONG),
        ('{\n "moves": [\n' + f'  "{"x" * 1000}",\n' * 2000 + '  ""\n ]\n}', TOO_LONG),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_record_gets_one_error_and_the_next_is_still_read(bad, words):
    assert read(f"{bad}\n{LINE}\n") == [words, RECORD]


def test_a_record_may_nest_up_to_the_limit():
    def nested(depth):
        return '{"a":' * depth + "1" + "}" * depth

    assert read(nested(MAX_NESTING)) == [json.loads(nested(MAX_NESTING))]
    assert read(nested(MAX_NESTING + 1)) == ["JSON may nest at most 20 deep."]
