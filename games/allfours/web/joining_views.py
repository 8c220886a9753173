"""Signing up or logging in from an invitation, and sitting down, in one step."""

from typing import Any

from allauth.account.forms import SignupForm
from allauth.account.views import LoginView, SignupView
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.allfours.display.waiting_room import places_at
from games.allfours.table import lobby, seating
from games.allfours.web.views import table_or_404
from games.board_templates import Context


class NameAndPasswordForm(SignupForm):  # type: ignore[misc]
    """An email address can be added later, in the settings."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() - {"username", "password1"}:
            del self.fields[name]
        # A name that is taken must not cost the password too.
        self.fields["password1"].widget.render_value = True


class _ThenSits:
    """Goes before one of allauth's views, which does all the checking and the limiting."""

    request: HttpRequest
    template_name = "allfours/table/join.html"

    def setup(self, request: HttpRequest, public_id: str, seat: int) -> None:
        super().setup(request)  # type: ignore[misc]
        self.table, self.seat = table_or_404(public_id), seat
        if seat not in self.table.seats:
            raise Http404
        self.success_url = self.table.get_absolute_url()

    def get_context_data(self, **kwargs: Any) -> Context:
        is_waiting = not (self.table.game or self.table.closed_at)
        place = places_at(self.table, None)[self.seat] if is_waiting else None
        about = {"table": self.table, "seat": self.seat, "place": place}
        return dict(super().get_context_data(**kwargs, **about))  # type: ignore[misc]

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)  # type: ignore[misc]
        if isinstance(player := self.request.user, User):
            try:
                seating.sit(player, self.table, self.seat)
                lobby.queue_if_paired(self.table)
            except Refused as refusal:
                messages.error(self.request, _("You are logged in. %(why)s") % {"why": refusal})
        return response


class SignUpAndSit(_ThenSits, SignupView):  # type: ignore[misc]
    form_class = NameAndPasswordForm
    extra_context = {"signs_up": True}

    def closed(self) -> HttpResponse:
        messages.error(self.request, _("This site is not taking new accounts just now."))
        return redirect("allfours:log_in_and_sit", self.table.public_id, self.seat)


class LogInAndSit(_ThenSits, LoginView):  # type: ignore[misc]
    pass


sign_up, log_in = SignUpAndSit.as_view(), LogInAndSit.as_view()
