"""Under the pseudo-language no page shows English, and every player's name is isolated."""

import re
from collections import deque
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.db import transaction

from accounts import site
from accounts.models import SiteDetails
from games.allfours.models import Table
from games.models import Game
from tests.accounts.mail_server import turn_mail_on
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.catalogues.source import ROOT
from tests.languages.reading import faults_in
from tests.languages.scenes import SCENES
from tests.pseudo_language import CODE, translated

TEMPLATES = ROOT / "templates"


class Tour:
    def __init__(self, faults, templates):
        self.players = [make_user(name) for name in ("Ωαν", "Ωβοβ", "Ωκαλ", "Ωδη")]
        self.owner = make_user("Ωαρχη", is_staff=True, is_superuser=True)
        self._faults, self._templates, self._browsers = faults, templates, {}

    def browser(self, viewer):
        if viewer not in self._browsers:
            self._browsers[viewer] = browser_of(viewer)
            self._browsers[viewer].cookies["django_language"] = CODE
        return self._browsers[viewer]

    def see(self, viewer, url, /, **form):
        """Open a page, or send a form if there is one, and read where that leads."""
        browser = self.browser(viewer)
        answer = browser.post(url, form, follow=True) if form else browser.get(url, follow=True)
        self._templates.update(template.name for template in answer.templates)
        if answer["Content-Type"].startswith("text/html"):
            for fault in faults_in(answer.text, public_ids()):
                # Django writes the admin site's headings, and isolates nothing in them.
                if not (url.startswith("/admin/") and fault.startswith("not isolated")):
                    self._faults.setdefault(fault, url)
        return answer

    def explore(self, viewer, *urls, within="/"):
        """See these, and one page of each kind that their links lead to, `within` a pattern."""
        waiting, kinds = deque(urls), set()
        while waiting:
            url = waiting.popleft()
            if (kind := re.sub(r"\w*\d\w*|Ω\w+", "0", unquote(urlsplit(url).path))) in kinds:
                continue
            kinds.add(kind)
            answer = self.see(viewer, url)
            if answer["Content-Type"].startswith("text/html"):
                links = (urljoin(url, link["href"]) for link in page_of(answer).select("a[href]"))
                waiting.extend(link for link in links if re.match(within, link))


def public_ids():
    return [
        pk for model in (Game, Table) for pk in model.objects.values_list("public_id", flat=True)
    ]


def whole_pages():
    sources = {
        str(path.relative_to(TEMPLATES)): path.read_text() for path in TEMPLATES.rglob("*.html")
    }
    return {
        name for name, source in sources.items() if "{% extends" in source and "{% block" in source
    }


def test_no_page_shows_unmarked_text(db, pseudo, settings):
    turn_mail_on(settings)
    faults, templates = {}, set()
    for scene in SCENES:
        with transaction.atomic():
            scene(Tour(faults, templates))
            transaction.set_rollback(True)
        site.remember(SiteDetails())
    assert not faults, "\n".join(f"{url}  {fault}" for fault, url in faults.items())
    unseen = sorted(whole_pages() - templates)
    assert not unseen, f"Add these to a scene in scenes.py: {', '.join(unseen)}"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Play</p>",
        f"<p>{translated('Play')} now</p>",
        "<title>Play</title>",
        '<a aria-label="Play"></a>',
        '<a title="Play"></a>',
        '<input placeholder="Play">',
        '<circle cy="12,5%"/>',
        '<div data-hurry="Ten seconds left."></div>',
        f"<p>{translated('%s won.') % 'Ωαν'}</p>",
    ],
)
def test_a_fault_would_be_found(html):
    assert len(list(faults_in(html))) == 1
