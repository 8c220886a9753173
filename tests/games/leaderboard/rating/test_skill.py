from datetime import UTC, datetime, timedelta

from games.leaderboard.rating.skill import PROVISIONAL_BELOW, START, Player, Skill, rate

NOW = datetime(2027, 3, 1, tzinfo=UTC)
NEW = Skill()


def settled(mu=START):
    return Skill(NOW - timedelta(days=9), mu, 100, PROVISIONAL_BELOW)


def changes(*skills):
    """The first and third seats win."""
    table = [Player(seat + 1, [skill], seat % 2 == 0) for seat, skill in enumerate(skills)]
    return [skill.change for skill in rate(table, NOW)]


def gains(opponents, apart=timedelta(minutes=30), skill=None):
    """What one player gains by beating each of these pairs in turn."""
    past = [settled()]
    for game, (left, right) in enumerate(opponents):
        theirs = [skill or settled()]
        table = [Player(1, past, True), Player(left, theirs, False)]
        table += [Player(2, [settled()], True), Player(right, theirs, False)]
        past = [*past, rate(table, NOW + game * apart)[0]]
    return [game.change for game in past[1:]]


def test_among_equals_the_winners_gain_what_the_losers_lose():
    gain, loss, *partners = changes(NEW, NEW, NEW, NEW)
    assert gain == -loss > 0
    assert partners == [gain, loss]


def test_a_newcomer_moves_further_than_an_established_partner():
    newcomer, _, partner, _ = changes(NEW, settled(), settled(), settled())
    assert newcomer > 2 * partner > 0


def test_beating_stronger_players_gains_more():
    upset = changes(settled(), settled(1700), settled(), settled(1700))[0]
    assert upset > changes(*[settled()] * 4)[0]


def test_meeting_the_same_opponents_again_soon_moves_a_rating_less_and_less():
    same = gains([(3, 4)] * 12)
    assert same[0] > same[3] > same[11]
    assert same[11] <= 1
    assert gains([(3, 4)] * 12, apart=timedelta(hours=25))[11] > same[3]
    assert gains([(10 + n, 30 + n) for n in range(12)])[11] > same[3]


def test_beating_provisional_accounts_gains_less_and_less_even_if_each_is_fresh():
    fresh = gains([(10 + n, 30 + n) for n in range(12)], skill=NEW)
    assert gains([(3, 4)])[0] > fresh[0] > fresh[4] >= fresh[11]
    assert fresh[11] <= 1


def test_who_abandons_loses_even_if_the_partner_wins():
    table = [Player(seat + 1, [], won=seat == 2) for seat in range(4)]
    leaver, _, partner, _ = rate(table, NOW)
    assert leaver.change < 0 < partner.change


def test_a_spared_partner_keeps_their_rating():
    table = [Player(seat + 1, [settled()], seat % 2 == 1, spared=seat == 2) for seat in range(4)]
    leaver, _, partner, _ = rate(table, NOW)
    assert leaver.change < 0
    assert (partner.mu, partner.change, partner.games) == (START, 0, PROVISIONAL_BELOW)
