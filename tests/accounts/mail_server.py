"""A small SMTP server on loopback, which can accept, refuse or stall."""

from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Semaphore, Thread


def turn_mail_on(settings):
    """What `EMAIL_URL` turns on."""
    settings.SENDS_MAIL = True
    settings.ACCOUNT_SIGNUP_FIELDS = [*settings.ACCOUNT_SIGNUP_FIELDS, "email"]
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


class Talk(StreamRequestHandler):
    def handle(self):
        self.server.callers.release()
        self.server.answering.wait()
        if self.server.refuses:
            self.wfile.write(b"421 Not now\r\n")
            return
        self.wfile.write(b"220 Hello\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 Go on\r\n")
                self.server.received.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"221 Bye\r\n" if line.upper().startswith(b"QUIT") else b"250 OK\r\n")


@contextmanager
def mail_server(tls=None):
    """Set `refuses`, or clear `answering` to make it stall."""
    with ThreadingTCPServer(("127.0.0.1", 0), Talk) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.refuses = [], False
        server.callers, server.answering = Semaphore(0), Event()
        server.answering.set()
        server.address = f"127.0.0.1:{server.server_address[1]}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.answering.set()
            server.shutdown()
