"""Every limit on what a visitor may send, set well above real use.

The limits on a record's size are the engine's, in `games.engine.files` and `fields`.
"""

MAX_BODY_BYTES = 256 * 1024
MAX_FRAME_BYTES = 1024

# For each server process. Past these, a request is told at once that the server is crowded.
MOST_WAITING_REQUESTS = 2000
MOST_WAITING_LOG_INS = 200
MOST_WAITING_COSTLY = 100  # for each address

# Open at once, on each server process.
SOCKETS = {
    "player": 30,
    "address": 500,  # for visitors who are neither logged in nor guests
}

# (times, seconds). A whole club may share one address.
RATES = {
    "guest": (120, 600),  # for each address
    "new_game": (60, 60),  # for each player
    "winnable_deal": (60, 60),  # for each player
    "solver": (120, 60),  # searches, for each player
    "move": (3000, 60),  # for each player
    "moves_at_once": (10_000, 60),  # by imports, playing on and going back, for each player
    "frame": (300, 10),  # for each socket
    "seat": (120, 60),  # sitting, leaving and arranging, for each player
    "chat": (20, 30),  # lines and signs, for each player
    "invite": (30, 300),  # invitations and friend requests, for each player
    "club": (10, 3600),  # clubs founded, for each player
    "announcement": (20, 3600),  # for each player
    "report": (10, 3600),  # for each player
    "club_challenge": (10, 3600),  # challenges to other clubs, for each club
    "new_event": (20, 3600),  # for each player
    "event_button": (300, 60),  # entering and organising, for each player
    "table_code": (60, 600),  # for each address
    "coach": (60, 60),  # hints and reviews, for each player
    "work": (
        30_000,
        60,
    ),  # processor milliseconds on costly routes, for each player or address
    "export": (5, 3600),  # downloads of their own data, for each player
}

# In django-allauth's notation.
ACCOUNT_RATES = {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "change_password": "10/m/user",
    "manage_email": "60/m/user",
    # allauth's own would count mail that failed, so `accounts.verification` counts the next two.
    "confirm_email": "",
    "verify_again": "1/3m/key",
    "verify_email": "20/h/user,10/h/key",
    "reset_password": "20/m/ip,5/h/key",
}
