import io

from games.engine.files import read_records


def test_read_records_still_gives_each_record_or_its_error():
    first, error, last = read_records(io.BytesIO(b'{"a": 1}\nhello\n{\n "b": 2\n}\n'))
    assert (first, last) == ({"a": 1}, {"b": 2})
    assert str(error) == "Line 2, column 1 is not valid JSON: Expecting value."
