from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.current_player import current_player
from games.allfours.display import resuming
from games.allfours.table import dismissing
from games.allfours.web.views import table_or_404
from games.responses import dismissal


@require_POST
def dismiss(request: HttpRequest, public_id: str) -> HttpResponse:
    table, player = table_or_404(public_id), current_player(request)
    action = partial(dismissing.dismiss, player, table)
    return dismissal(request, action, lambda: resuming.summary(table, player))
