from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.current_player import current_player
from games.klondike.display import resuming
from games.klondike.play import dismissing
from games.klondike.web.views import find_game
from games.responses import dismissal


@require_POST
def dismiss(request: HttpRequest, public_id: str) -> HttpResponse:
    game, player = find_game(public_id), current_player(request)
    action = partial(dismissing.dismiss, player, game)
    return dismissal(request, action, lambda: resuming.summaries([game])[0])
