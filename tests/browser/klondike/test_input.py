"""Mouse, finger and keys."""

from playwright.sync_api import expect

from tests.browser.klondike.boards import Board, SlowServer, stop_flights


def test_the_mouse_drags_a_card_and_a_run(page):
    board = Board.showing(page, "2D | 8H 7S", "9C", "9S", waste="6D AH")
    board.drag("AH", "FC")
    board.settle()
    board.drag("6D", "1")
    board.pick_up("8H")
    expect(page.locator(".lifted")).to_have_count(3)
    board.settle()
    assert board.lit() == ["2", "3"]
    board.drop_on("3")
    assert board.stored() == ["AH>F", "6D>1", "8H>3"]
    assert [board.cards_in(pile) for pile in "123"] == ["2D", "9C", "9S 8H 7S 6D"]
    assert board.lit() == []


def test_a_finger_drags_a_run_while_a_new_board_arrives(phone):
    board = Board.showing(phone, "2D | 8H 7S", "9C", "9S", stock="KD")
    server = SlowServer(board)
    devtools = phone.context.new_cdp_session(phone)

    def touch(kind, *spots):
        points = [{"x": x, "y": y} for x, y in spots]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    board.tap("S")
    touch("touchStart", board.spot("8H"))
    touch("touchMove", board.spot("2"))
    expect(phone.locator(".lifted")).to_have_count(2)
    held_at = board.spot("8H")
    server.catch_up()
    board.settle()
    assert board.cards_in("W") == "KD"
    assert [round(n) for n in board.spot("8H")] == [round(n) for n in held_at]

    touch("touchMove", board.spot("3"))
    touch("touchEnd")
    assert board.stored() == ["draw", "8H>3"]


def test_a_drag_that_is_put_back_or_escaped_moves_nothing(page):
    board = Board.showing(page, "8H", "9C", "5D")
    home = board.spot("8H"), board.spot("5D")
    board.drag("8H", "1", across=0.2)
    board.drag("5D", "3", across=0.45)
    board.pick_up("8H")
    page.mouse.move(*board.spot("2"))
    board.press("Escape")
    page.mouse.up()
    assert board.stored() == []
    assert (board.spot("8H"), board.spot("5D")) == home
    assert page.locator("#toasts").text_content() == ""


def test_a_selected_card_lights_its_places_and_goes_to_the_one_chosen(page):
    board = Board.showing(page, "2H", "3C", "3D", "3S", home="AH", tap="select")
    board.click("2H")
    expect(board.find("2H")).to_have_attribute("aria-pressed", "true")
    assert board.lit() == ["FH", "2", "4"]
    board.click("3S")
    assert board.stored() == ["2H>4"]
    assert board.lit() == []


def test_a_selected_card_is_put_down_by_a_second_tap_and_played_by_a_double_one(page):
    board = Board.showing(page, "2H", "3C", tap="select")
    board.press("1 Space")
    assert board.lit() == ["2"]
    board.click("2H")
    assert board.lit() == []
    board.press("Space Space")
    assert board.lit() == []
    assert board.stored() == []
    board.click("3C")
    page.mouse.dblclick(*board.spot("2H"))
    assert board.stored() == ["2H>2"]


def test_a_long_press_selects(page):
    board = Board.showing(page, "2H", "3C", "3S")
    page.mouse.click(*board.spot("2H"), delay=600)
    assert board.lit() == ["2", "3"]


def test_a_card_flying_past_does_not_take_the_tap_meant_for_the_one_beneath(visit):
    board = Board.showing(visit(), "5S 4H", "5C", "6D")
    server = SlowServer(board)
    carry_on = stop_flights(board.page)
    beneath = board.spot("4H")
    board.press("1 Enter")
    board.page.mouse.click(*beneath)
    carry_on()
    server.catch_up()
    assert board.stored() == ["4H>2", "5S>3"]


def test_a_held_key_does_not_run_ahead_of_the_server(page):
    board = Board.dealt(page)
    server = SlowServer(board)
    for _ in range(10):
        page.keyboard.down("d")
    page.keyboard.up("d")
    server.catch_up()
    assert board.stored() == ["draw"]


def test_a_question_mark_lists_the_keys_and_the_board_waits_behind_it(page):
    board = Board.dealt(page)
    board.press("3 ?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    board.press("d Escape")
    expect(board.find("JC")).to_be_focused()
    assert board.stored() == []


def test_keys_work_on_any_layout_and_a_latin_letter_wins_over_its_place(page):
    board = Board.dealt(page)

    def strike(key, code, **held):
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code, **held})
        board.settle()

    strike("\N{CYRILLIC SMALL LETTER VE}", "KeyD")
    strike("\N{ARABIC LETTER AIN}", "KeyU")
    strike("d", "KeyH")  # Dvorak
    strike("e", "KeyD")
    strike(";", "KeyZ", ctrlKey=True)
    strike("z", "KeyW", ctrlKey=True)  # AZERTY
    assert board.stored() == ["draw", "undo", "draw", "undo"]

    strike("é", "Digit2")
    expect(board.find("QH")).to_be_focused()
    strike("\N{ARABIC QUESTION MARK}", "Slash", shiftKey=True)
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
