"""A game as JSON, for storage. It holds hidden cards: never show it."""

from games.engine.cards import read_cards, write_cards
from games.engine.fields import Json
from games.engine.klondike.game import Klondike
from games.engine.klondike.position import Column, Position
from games.engine.klondike.rules import Rules
from games.engine.klondike.trail import Trail


def dump(game: Klondike) -> Json:
    position = game.position
    return {
        "columns": [[write_cards(down), write_cards(up)] for down, up in position.columns],
        "stock": write_cards(position.stock),
        "waste": write_cards(position.waste),
        "foundations": list(position.foundations),
        "recycles": position.recycles,
        "standard": game.standard,
        "moves": game.moves,
        "done": game.done.text,
        "undone": game.undone.text,
        "given_up": game.given_up,
    }


def load(rules: Rules, data: Json) -> Klondike:
    position = Position(
        columns=tuple(Column(read_cards(down), read_cards(up)) for down, up in data["columns"]),
        stock=read_cards(data["stock"]),
        waste=read_cards(data["waste"]),
        foundations=tuple(data["foundations"]),
        recycles=data["recycles"],
    )
    return Klondike(
        rules=rules,
        position=position,
        standard=data["standard"],
        moves=data["moves"],
        done=Trail(data["done"]),
        undone=Trail(data["undone"]),
        given_up=data["given_up"],
    )
