"""The parts of a table's page that lie outside its board: the chat and the invitations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import friends, site
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import inputs
from games.allfours.models import Table
from games.allfours.table import invitations
from games.allfours.talk import chat, phrases
from games.allfours.web.views import table_or_404
from games.responses import link_to_share, qr_picture, wants_partial

_HIGHEST_LINE = 10**11 - 1


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def talk(request: HttpRequest, public_id: str) -> HttpResponse:
    """The latest lines: a fragment for the table's page, or a page for use without scripts."""
    table = table_or_404(public_id)
    reader = request.user if isinstance(request.user, User) else None
    status, told = 200, ""
    if request.method == "POST":
        try:
            told = _talk(_account(request), table, request.POST)
        except Refused as refusal:
            status, told = refusal.status, str(refusal)
        if not (told or wants_partial(request)):
            return redirect(request.path)
    context = {
        "table": table,
        "lines": [(line, chat.words_of(line)) for line in chat.lines_for(reader, table)],
        "told": told,
        "typed": request.POST.get("text", "") if status != 200 else "",
        "phrases": phrases,
        "max_length": chat.MAX_LENGTH,
    }
    template = (
        "allfours/talk/chat_lines.html"
        if wants_partial(request)
        else "allfours/talk/chat_page.html"
    )
    return render(request, template, context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invite(request: HttpRequest, public_id: str) -> HttpResponse:
    table, player = table_or_404(public_id), _account(request)
    refusal = None
    if request.method == "POST":
        try:
            invitations.invite(player, table, friends.find_account(request.POST.get("friend", "")))
        except Refused as error:
            refusal = error
    context = {
        "table": table,
        "friends": [f for f in friends.friends_of(player) if table.place_of(f[0].pk) is None],
        "invited": set(table.invitations.values_list("friend", flat=True)),
        "refusal": refusal,
    }
    template = (
        "allfours/table/invite.html"
        if wants_partial(request)
        else "allfours/table/invite_page.html"
    )
    return render(request, template, context, status=refusal.status if refusal else 200)


@require_safe
def qr_code(request: HttpRequest, public_id: str) -> HttpResponse:
    link = link_to_share(request, table_or_404(public_id).get_absolute_url())
    return qr_picture(link)


def _account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        if site.current().is_open:
            raise NotAllowed(_("Sign up or log in to do that."))
        raise NotAllowed(_("Log in to do that."))
    return request.user


def _talk(player: User, table: Table, sent: inputs.Sent) -> str:
    """Do what the chat's form asks, and give anything that the player should be told."""
    if "mute" in sent:
        author = chat.find_line(player, table, inputs.number(sent, "mute", _HIGHEST_LINE)).author
        friends.mute(player, author)
        told = _("You will not see %(name)s’s chat. Undo that under Friends.")
        return told % {"name": isolated(author)}
    if "report" in sent:
        line = chat.find_line(player, table, inputs.number(sent, "report", _HIGHEST_LINE))
        chat.report(player, line)
        told = _("Reported to the moderators, and %(name)s is muted.")
        return told % {"name": isolated(line.author)}
    phrase = inputs.choice(sent, "phrase", phrases.ALL) if "phrase" in sent else ""
    chat.say(player, table, str(sent.get("text", "")), phrase)
    return ""
