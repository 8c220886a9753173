"""From a sight to the deals that it could be part of, weighed by how the others have behaved."""

from collections.abc import Iterator

import numpy as np

from games.ai.allfours.guessing import guess_hands, own_cards, seats_from_eldest, shuffled
from games.ai.allfours.instinct import Instinct
from games.ai.allfours.network import likelihoods
from games.ai.allfours.reading import tricks_so_far
from games.ai.allfours.simulation import DEALER, ELDEST, bits
from games.ai.allfours.simulation.bits import ALL, TRUMPS, Floats, Ints
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.hands import SETTLED_BY, Hands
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
CARELESS = 0.2
"""The share of players whose choices mean nothing. A few odd cards mark a seat as one of them."""
IMPOSSIBLE = 1e-9
"""Not 0, so that there is always something left to choose from."""


def likely_deals(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Deals, Floats]:
    """Before trumps are settled: possible deals, and the weight of each."""
    kick = sight.kicks[0]
    held = guess_hands(sight, kick.suit, count, rng)
    kicks = np.full(count, bits.number(kick, kick.suit))
    stock = shuffled(ALL - held.sum(axis=1) - (1 << kicks), rng)
    deals = Deals(sight.rules, _needs(sight, Happening.KICK, count), held, kicks, stock)
    if sight.phase is Phase.BEG:
        return deals, np.ones(count)
    return deals, 1 - _chance_of_keeping(sight, instinct, ELDEST, held[:, ELDEST])


def likely_hands(
    sight: Sight, instinct: Instinct, count: int, rng: np.random.Generator
) -> tuple[Hands, Floats]:
    """Once they are settled: possible hands, played up to the present, and the weight of each."""
    hands = _as_dealt(sight, guess_hands(sight, _trumps(sight), count, rng))
    careful, careless = np.ones((2, sight.rules.players, count))
    for place, fit in _fit_of_calls(sight, instinct, hands, rng):
        careful[place] *= fit
        careless[place] *= np.where(fit > IMPOSSIBLE, 0.5, IMPOSSIBLE)
    for seat, card in _plays(sight):
        if seat != sight.seat:
            place = seats_from_eldest(sight).index(seat)
            on_purpose, at_random = _fit_of_card(instinct, hands, card)
            careful[place] *= (1 - ODD_CARDS) * on_purpose + ODD_CARDS * at_random
            careless[place] *= at_random
        hands.play(np.full(count, card))
    return hands, ((1 - CARELESS) * careful + CARELESS * careless).prod(axis=0)


def own_hand(sight: Sight) -> Hands:
    """The hand in play as one row, with the other seats' unplayed cards left out."""
    hands = _as_dealt(sight, own_cards(sight, _trumps(sight))[None])
    for _, card in _plays(sight):
        hands.play(np.array([card]))
    return hands


def wish_to_keep(sight: Sight, instinct: Instinct, seat: int, hands: Ints) -> Floats:
    """How much the eldest or the dealer would like the first kick, with each of these hands."""
    kick = np.full(len(hands), bits.number(sight.kicks[0], sight.kicks[0].suit))
    needs = _needs(sight, Happening.KICK, len(hands))
    return instinct.wish_to_keep(sight.rules, needs, seat, hands, kick)


def needs_now(sight: Sight) -> Ints:
    """What each team still needs, as one row, with the dealer's team second."""
    teams = opponents_of(sight.dealer), team_of(sight.dealer)
    return np.array([[sight.rules.target - sight.score[team] for team in teams]])


def _trumps(sight: Sight) -> Suit:
    if sight.trumps is None:
        raise ValueError("trumps are not settled")
    return sight.trumps


def _plays(sight: Sight) -> Iterator[tuple[int, int]]:
    for trick in tricks_so_far(sight):
        for seat, card in trick.plays():
            yield seat, bits.number(card, _trumps(sight))


def _needs(sight: Sight, moment: Happening, count: int) -> Ints:
    """What each team needed just after this first happened in the deal, or now if it has not."""
    happenings = [event.what for event in sight.story]
    since = sight.story[happenings.index(moment) + 1 :] if moment in happenings else ()
    teams = opponents_of(sight.dealer), team_of(sight.dealer)
    scored = [sum(event.points for event in since if event.team == team) for team in teams]
    return np.tile(needs_now(sight) + scored, (count, 1))


def _settled_by(sight: Sight) -> Call:
    return next(Call(event.what.value) for event in sight.story if event.what.value in SETTLED_BY)


def _as_dealt(sight: Sight, held: Ints) -> Hands:
    """The hands before the first lead: what is held now, and what has been played."""
    trumps, count, plays = _trumps(sight), len(held), list(_plays(sight))
    played = [sum(1 << card for by, card in plays if by == s) for s in seats_from_eldest(sight)]
    return Hands.dealt(
        sight.rules,
        length=(sum(sight.held) + len(plays)) // sight.rules.players,
        needs=_needs(sight, Happening.PLAY, count),
        held=held | np.array(played),
        kicks=np.full(count, bits.mask(sight.kicks, trumps)),
        call=np.full(count, SETTLED_BY.index(_settled_by(sight))),
        refused=np.full(count, bits.suit_number(sight.kicks[0].suit, trumps)),
    )


def _fit_of_calls(
    sight: Sight, instinct: Instinct, hands: Hands, rng: np.random.Generator
) -> Iterator[tuple[int, Floats]]:
    """Each other seat that made a call, and how likely that was in each of the hands."""
    call = _settled_by(sight)
    kept = {ELDEST: True} if call is Call.STAND else {ELDEST: False, DEALER: call is Call.GIVE}
    for seat, did_keep in kept.items():
        place = seat % sight.rules.players
        if seats_from_eldest(sight)[place] != sight.seat:
            # After a run nobody knows which six cards the call was made on.
            first_six = bits.gathered(shuffled(hands.held[:, place], rng)[:, :6])
            six = bits.with_trumps(first_six, hands.refused)
            keeps = _chance_of_keeping(sight, instinct, seat, six)
            yield place, keeps if did_keep else 1 - keeps


def _chance_of_keeping(sight: Sight, instinct: Instinct, seat: int, hands: Ints) -> Floats:
    leaning = np.tanh(TRUST_IN_CALLS * wish_to_keep(sight, instinct, seat, hands) / 2)
    keeps: Floats = (1 + (1 - ODD_CALLS) * leaning) / 2
    if seat == ELDEST:
        return keeps
    is_fatal = _needs(sight, Happening.KICK, 1)[0, 0] == 1
    is_barred = (hands & TRUMPS == 0) & (sight.rules.gift == "guarded")
    return np.where(is_barred | is_fatal, IMPOSSIBLE, keeps.astype(np.float64))


def _fit_of_card(instinct: Instinct, hands: Hands, card: int) -> tuple[Floats, Floats]:
    """How likely this card is to come next in each of the hands: on purpose, and at random."""
    (_, _, owners), cards, scores = instinct.card_scores(hands)
    is_it = cards == card
    on_purpose = np.zeros(len(hands))
    on_purpose[owners[is_it]] = likelihoods(TRUST_IN_CARDS * scores, owners)[is_it]
    return on_purpose, np.bincount(owners, is_it) / np.bincount(owners) + IMPOSSIBLE
