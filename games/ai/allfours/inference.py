"""From a sight to the deals that it could be part of, weighed by how the others have behaved."""

from collections.abc import Iterator

import numpy as np

from games.ai.allfours import styles
from games.ai.allfours.guessing import draw, guess_hands, own_cards, seats_from_eldest, shuffled
from games.ai.allfours.instinct import Instinct
from games.ai.allfours.network import likelihoods
from games.ai.allfours.reading import tricks_so_far
from games.ai.allfours.simulation import DEALER, ELDEST, bits, habits
from games.ai.allfours.simulation.bits import ALL, TRUMPS, Floats, Ints
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.hands import SETTLED_BY, Hands
from games.ai.allfours.simulation.onlooker import Start, hands_after
from games.ai.allfours.styles import CAREFUL, RANDOM, REGULAR
from games.engine.allfours.moves import Call
from games.engine.allfours.seats import opponents_of, team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import Phase
from games.engine.allfours.story import Happening
from games.engine.cards import Suit

# People do not play as the network does. So its opinions are toned down, and any legal move is
# allowed for: an odd one makes a deal less likely, and never rules it out.
TRUST_IN_CALLS, ODD_CALLS = 2.5, 0.1
TRUST_IN_CARDS, ODD_CARDS = 5.0, 0.1
BROKEN_HABITS = 0.03
CARELESS = styles.CARELESS
IMPOSSIBLE = 1e-9
"""Not 0, so that there is always something left to choose from."""
SIFTED = 4
"""So many deals are checked against rules of thumb for each one that is kept."""
PLAINLY_REGULAR = 0.7
"""The networks are not asked about a seat that is this likely to be going by rules of thumb."""
ODDS_IF_DENIED = 0.25
"""How much less often a card is dealt to an opponent who seems to have denied it."""


def likely_deals(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Deals, Floats]:
    """Before trumps are settled: possible deals, and the weight of each."""
    deals, fits = read_deals(sight, instinct, count, rng)
    return deals, styles.weights(fits)


def likely_hands(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Hands, Floats]:
    """Once they are settled: possible hands, played up to the present, and the weight of each."""
    hands, fits = read_hands(sight, instinct, count, rng)
    return hands, styles.weights(fits)


def read_deals(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Deals, Floats]:
    """Possible deals, and how well each style fits each seat in them."""
    held = guess_hands(sight, sight.kicks[0].suit, count, rng)
    needs, kicks = _at_the_kick(sight, count)
    stock = shuffled(ALL - held.sum(axis=1) - (1 << kicks), rng)
    deals = Deals(sight.rules, needs, held, kicks, stock)
    fits = styles.before_any_move(sight, count)
    if sight.phase is not Phase.BEG:
        fits[:, ELDEST] *= 1 - _chances_of_keeping(sight, instinct, ELDEST, held[:, ELDEST])
    return deals, fits


def read_hands(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Hands, Floats]:
    """At most `count` possible hands, played up to the present, and the fits of the styles.

    Rules of thumb rule out most deals and are quick to check. So many deals are sifted by them
    and by the calls, and the networks judge only those that are kept. Until then a careful seat
    is taken, roughly, to agree with the rules more often than by chance.
    """
    start, cards = _start(sight), _cards(sight)
    dealt, fits = _guesses(sight, count * SIFTED, rng)
    for place, fit in _fit_of_calls(sight, instinct, dealt, rng):
        fits[:, place] *= fit
    roughly = np.ones(fits.shape[1:])
    for step, place in _turns_of_others(sight):
        hands = hands_after(start, cards[:step], dealt)
        at_random = _share_of(hands.legal(), cards[step]) + IMPOSSIBLE
        by_habit = _share_of(habits.would_play(hands), cards[step])
        fits[REGULAR, place] *= (1 - BROKEN_HABITS) * by_habit + BROKEN_HABITS * at_random
        fits[RANDOM, place] *= at_random
        roughly[place] *= (by_habit + 2 * at_random) / 3
    fits[CAREFUL] *= roughly

    sifting = styles.weights(fits)
    is_regular = styles.chances_of_regular(fits) @ sifting > PLAINLY_REGULAR * sifting.sum()
    rows, shares = draw(sifting, count, rng)
    dealt, fits = dealt[rows], fits[:, :, rows]
    # A kept deal counts by how often it was drawn, so what it was drawn for must not count again.
    fits[:, 0] *= shares / sifting[rows]
    fits[CAREFUL, ~is_regular] /= roughly[~is_regular][:, rows]
    for step, place in _turns_of_others(sight):
        if not is_regular[place]:
            hands = hands_after(start, cards[:step], dealt)
            on_purpose, at_random = _fit_of_card(instinct, hands, cards[step])
            fits[CAREFUL, place] *= (1 - ODD_CARDS) * on_purpose + ODD_CARDS * at_random
    return hands_after(start, cards, dealt), fits


def own_hand(sight: Sight) -> Hands:
    """The hand in play as one row, with the other seats' unplayed cards left out."""
    return hands_after(_start(sight), _cards(sight), own_cards(sight, _trumps(sight))[None])


def wish_to_keep(sight: Sight, instinct: Instinct, seat: int, hands: Ints) -> Floats:
    """How much the eldest or the dealer would like the first kick, with each of these hands."""
    needs, kick = _at_the_kick(sight, len(hands))
    return instinct.wish_to_keep(sight.rules, needs, seat, hands, kick)


def needs_now(sight: Sight) -> Ints:
    """What each team still needs, as one row, with the dealer's team second."""
    teams = opponents_of(sight.dealer), team_of(sight.dealer)
    return np.array([[sight.rules.target - sight.score[team] for team in teams]])


def _trumps(sight: Sight) -> Suit:
    if sight.trumps is None:
        raise ValueError("trumps are not settled")
    return sight.trumps


def _cards(sight: Sight) -> tuple[int, ...]:
    """Those played so far."""
    trumps = _trumps(sight)
    return tuple(bits.number(card, trumps) for t in tricks_so_far(sight) for card in t.cards)


def _turns_of_others(sight: Sight) -> list[tuple[int, int]]:
    """Each step at which another seat played, and its place from the eldest."""
    places = seats_from_eldest(sight)
    seats = (seat for trick in tricks_so_far(sight) for seat, _ in trick.plays())
    return [(step, places.index(seat)) for step, seat in enumerate(seats) if seat != sight.seat]


def _guesses(sight: Sight, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """What each seat may have been dealt, and the fits so far.

    Few guesses are spent on giving opponents cards that they denied, and those few count for more.
    """
    told = own_hand(sight)
    is_opponent = (np.arange(sight.rules.players) ^ told.turn) & 1
    doubted = (told.denied * (told.denied & told.played == 0) * is_opponent)[0]
    odds = np.where(bits.spread(doubted), ODDS_IF_DENIED, 1)
    held = guess_hands(sight, _trumps(sight), count, rng, odds)
    fits = styles.before_any_move(sight, count) / ODDS_IF_DENIED ** bits.size(held & doubted).T
    return held | told.played, fits


def _needs(sight: Sight, moment: Happening, count: int) -> Ints:
    """What each team needed just after this first happened in the deal, or now if it has not."""
    happenings = [event.what for event in sight.story]
    since = sight.story[happenings.index(moment) + 1 :] if moment in happenings else ()
    teams = opponents_of(sight.dealer), team_of(sight.dealer)
    scored = [sum(event.points for event in since if event.team == team) for team in teams]
    return np.tile(needs_now(sight) + scored, (count, 1))


def _at_the_kick(sight: Sight, count: int) -> tuple[Ints, Ints]:
    """The needs just after the first kick, and that card, in so many rows."""
    kick = sight.kicks[0]
    return _needs(sight, Happening.KICK, count), np.full(count, bits.number(kick, kick.suit))


def _settled_by(sight: Sight) -> Call:
    return next(Call(event.what.value) for event in sight.story if event.what.value in SETTLED_BY)


def _start(sight: Sight) -> Start:
    trumps = _trumps(sight)
    return Start(
        sight.rules,
        length=(sum(sight.held) + len(_cards(sight))) // sight.rules.players,
        needs=tuple(_needs(sight, Happening.PLAY, 1)[0].tolist()),
        kicks=bits.mask(sight.kicks, trumps),
        call=SETTLED_BY.index(_settled_by(sight)),
        refused=bits.suit_number(sight.kicks[0].suit, trumps),
    )


def _fit_of_calls(
    sight: Sight, instinct: Instinct, dealt: Ints, rng: np.random.Generator
) -> Iterator[tuple[int, Floats]]:
    """Each other seat that made a call, and how likely that was by style in each of the deals."""
    call = _settled_by(sight)
    kept = {ELDEST: True} if call is Call.STAND else {ELDEST: False, DEALER: call is Call.GIVE}
    for seat, did_keep in kept.items():
        place = seat % sight.rules.players
        if seats_from_eldest(sight)[place] != sight.seat:
            # After a run nobody knows which six cards the call was made on.
            first_six = bits.gathered(shuffled(dealt[:, place], rng)[:, :6])
            six = bits.with_trumps(first_six, _start(sight).refused)
            keeps = _chances_of_keeping(sight, instinct, seat, six)
            yield place, keeps if did_keep else 1 - keeps


def _chances_of_keeping(sight: Sight, instinct: Instinct, seat: int, hands: Ints) -> Floats:
    """A row for each style."""
    needs, kick = _at_the_kick(sight, len(hands))
    by_habit = habits.would_keep(needs, seat, hands, kick)
    wish = instinct.wish_to_keep(sight.rules, needs, seat, hands, kick)
    leaning = np.tanh(TRUST_IN_CALLS * wish / 2)
    keeps: Floats = np.full((3, len(hands)), 0.5)
    keeps[CAREFUL] += (1 - ODD_CALLS) * leaning / 2
    keeps[REGULAR] += (1 - BROKEN_HABITS) * (by_habit - 0.5)
    if seat == ELDEST:
        return keeps
    is_fatal = needs[:, 0] == 1
    is_barred = (hands & TRUMPS == 0) & (sight.rules.gift == "guarded")
    return np.where(is_barred | is_fatal, IMPOSSIBLE, keeps)


def _share_of(cards: Ints, card: int) -> Floats:
    """How often this card comes out of each mask, by chance."""
    return (cards >> card & 1) / bits.size(cards)


def _fit_of_card(instinct: Instinct, hands: Hands, card: int) -> tuple[Floats, Floats]:
    """How likely this card is to come next in each of the hands: on purpose, and at random."""
    (_, _, owners), cards, scores = instinct.card_scores(hands)
    is_it = cards == card
    on_purpose = np.zeros(len(hands))
    on_purpose[owners[is_it]] = likelihoods(TRUST_IN_CARDS * scores, owners)[is_it]
    return on_purpose, np.bincount(owners, is_it) / np.bincount(owners) + IMPOSSIBLE
