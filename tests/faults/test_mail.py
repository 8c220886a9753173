from concurrent.futures import ThreadPoolExecutor

from accounts.mail import MOST_SENT_AT_ONCE
from tests.accounts.mail_server import mail_server
from tests.accounts.visitors import PASSWORD
from tests.clients import Caller
from tests.server import Server


def send(server, page, **form):
    return Caller(server).ask(f"/accounts/{page}/", form, partial=False)


def reset(server):
    return send(server, "password/reset", email="writer@example.com")


def test_a_mail_server_that_stalls_holds_up_no_log_in(folder):
    with (
        mail_server() as smtp,
        Server(folder, EMAIL_URL=f"smtp://{smtp.address}") as server,
        ThreadPoolExecutor(MOST_SENT_AT_ONCE) as threads,
    ):
        send(server, "signup", username="writer", password1=PASSWORD, password2=PASSWORD)
        smtp.answering.clear()
        waiting = [threads.submit(reset, server) for _ in range(MOST_SENT_AT_ONCE)]
        assert all(smtp.callers.acquire(timeout=30) for _ in waiting)

        assert "could not be sent" in reset(server).text
        assert send(server, "login", login="writer", password=PASSWORD).status == 302

        # None of them had to be given up on for the log-in to get through.
        smtp.answering.set()
        assert {each.result().status for each in waiting} == {302}
