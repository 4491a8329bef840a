"""Every name that `thdaw.rules` exports. Importing it registers all commands and abilities."""

from .engine.ability import ABILITIES, Ability, UseAbility, ability_named, learnable
from .engine.agenda import Answer
from .engine.chance import Chance, RandomChance, StackedChance
from .engine.command import COMMANDS, SCREEN, Actor, Command, Move, Option, Seat
from .engine.events import EVENTS, Event, PastSealed, StateLoaded, Told
from .engine.game import Game
from .engine.play import apply, decide, open_table, perform, play, replay, reshuffled, unordered
from .moves.assisting import OfferHelp, Prepare, WithdrawHelp
from .moves.board import (
    EditAsset,
    EditCampaign,
    EditDefence,
    EditTarget,
)
from .moves.calling import CallChallenge
from .moves.corrections import AwardCard, EditChallenge, MoveCard
from .moves.creation import Advance, MakeCharacter, RemoveCharacter
from .moves.harm import DealHarm, FaceFate, RecordFate
from .moves.house_rules import ChangeSetting, SwitchDeck
from .moves.missions import CallOffMission, EndCampaign, EndMission, StartMission, StartSession
from .moves.omens import RollDie, TemptFate, TurnCard
from .moves.oracle import AskOracle
from .moves.overruling import Cancel, SetOutcome
from .moves.own_rules import AddAbility, EditAbility, EditRulings, RemoveAbility
from .moves.seating import (
    AddNote,
    HandOver,
    Join,
    LookAt,
    NoteDownload,
    NoteLink,
    Pause,
    RemovePlayer,
    Rename,
    Resume,
    ShowJoinCode,
    look_is_news,
)
from .moves.sheets import (
    AssignCharacter,
    EditCharacter,
    SetAbility,
    SetBox,
    SetModifier,
    SetPicks,
    SetUses,
    TakeCharacter,
)
from .moves.standby import BringIn, SendBack
from .moves.turn import Cheat, Decline, Draw, Fold, GoOn, Wait
from .moves.undo import DoubtTap, Undo
from .moves.weak_points import ClaimWeakPoint, EditWeakPoint
from .seat.options import options
from .seat.view import View
from .seat.view_builder import view
from .values.campaign import Asset, Campaign, Defence, Mission, Target, WeakPoint
from .values.cards import CLUBS, HEARTS, SPADES, SUITS, Card, Cards, Suit
from .values.challenge import Challenge, Difficulty, Help, Omen, Preparation, Result, Roll, Term
from .values.character import Character
from .values.endings import Outcome
from .values.notation import parse_card, parse_cards, parse_suit
from .values.own_rules import OwnAbility, Rulings
from .values.phrases import Phrase
from .values.refusal import Forbidden, Malformed, Refusal
from .values.settings import SETTINGS, Settings
from .values.state import GM, Line, State

__all__ = [
    "ABILITIES",
    "CLUBS",
    "COMMANDS",
    "EVENTS",
    "GM",
    "HEARTS",
    "SCREEN",
    "SETTINGS",
    "SPADES",
    "SUITS",
    "Ability",
    "Actor",
    "AddAbility",
    "AddNote",
    "Advance",
    "Answer",
    "AskOracle",
    "Asset",
    "AssignCharacter",
    "AwardCard",
    "BringIn",
    "CallChallenge",
    "CallOffMission",
    "Campaign",
    "Cancel",
    "Card",
    "Cards",
    "Challenge",
    "Chance",
    "ChangeSetting",
    "Character",
    "Cheat",
    "ClaimWeakPoint",
    "Command",
    "DealHarm",
    "Decline",
    "Defence",
    "Difficulty",
    "DoubtTap",
    "Draw",
    "EditAbility",
    "EditAsset",
    "EditCampaign",
    "EditChallenge",
    "EditCharacter",
    "EditDefence",
    "EditRulings",
    "EditTarget",
    "EditWeakPoint",
    "EndCampaign",
    "EndMission",
    "Event",
    "FaceFate",
    "Fold",
    "Forbidden",
    "Game",
    "GoOn",
    "HandOver",
    "Help",
    "Join",
    "Line",
    "LookAt",
    "MakeCharacter",
    "Malformed",
    "Mission",
    "Move",
    "MoveCard",
    "NoteDownload",
    "NoteLink",
    "OfferHelp",
    "Omen",
    "Option",
    "Outcome",
    "OwnAbility",
    "PastSealed",
    "Pause",
    "Phrase",
    "Preparation",
    "Prepare",
    "RandomChance",
    "RecordFate",
    "Refusal",
    "RemoveAbility",
    "RemoveCharacter",
    "RemovePlayer",
    "Rename",
    "Result",
    "Resume",
    "Roll",
    "RollDie",
    "Rulings",
    "Seat",
    "SendBack",
    "SetAbility",
    "SetBox",
    "SetModifier",
    "SetOutcome",
    "SetPicks",
    "SetUses",
    "Settings",
    "ShowJoinCode",
    "StackedChance",
    "StartMission",
    "StartSession",
    "State",
    "StateLoaded",
    "Suit",
    "SwitchDeck",
    "TakeCharacter",
    "Target",
    "TemptFate",
    "Term",
    "Told",
    "TurnCard",
    "Undo",
    "UseAbility",
    "View",
    "Wait",
    "WeakPoint",
    "WithdrawHelp",
    "ability_named",
    "apply",
    "decide",
    "learnable",
    "look_is_news",
    "open_table",
    "options",
    "parse_card",
    "parse_cards",
    "parse_suit",
    "perform",
    "play",
    "replay",
    "reshuffled",
    "unordered",
    "view",
]
