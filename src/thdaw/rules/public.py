"""Every name that `thdaw.rules` exports. Importing it registers all commands and abilities."""

from .ability import ABILITIES, Ability, UseAbility, ability_named, learnable
from .agenda import Answer
from .campaign import Asset, Campaign, Defence, Mission, Target, WeakPoint
from .cards import CLUBS, HEARTS, SPADES, SUITS, Card, Cards, Suit
from .challenge import Challenge, Difficulty, Help, Omen, Preparation, Result, Roll, Term
from .chance import Chance, RandomChance, StackedChance
from .character import Character
from .command import COMMANDS, SCREEN, Actor, Command, Move, Option, Seat
from .endings import Outcome
from .engine import apply, decide, open_table, perform, play, replay, reshuffled, unordered
from .events import EVENTS, Event, PastSealed, StateLoaded, Told
from .game import Game
from .moves.assisting import OfferHelp, Prepare
from .moves.board import (
    EditAsset,
    EditCampaign,
    EditDefence,
    EditTarget,
    EditWeakPoint,
)
from .moves.calling import CallChallenge
from .moves.corrections import AwardCard, Cancel, EditChallenge, MoveCard, SetOutcome
from .moves.creation import Advance, MakeCharacter
from .moves.harm import DealHarm, FaceFate, RecordFate
from .moves.house_rules import ChangeSetting, SwitchDeck
from .moves.missions import EndCampaign, EndMission, StartMission, StartSession
from .moves.omens import RollDie, TemptFate, TurnCard
from .moves.room import (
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
from .moves.turn import Cheat, Decline, Draw, Fold, GoOn, Wait
from .moves.undo import Undo
from .moves.weak_points import ClaimWeakPoint
from .notation import parse_card, parse_cards, parse_suit
from .offering import options
from .refusal import Forbidden, Malformed, Refusal
from .settings import SETTINGS, Settings
from .state import GM, Line, State
from .values import Phrase
from .viewer import view
from .views import View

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
    "AddNote",
    "Advance",
    "Answer",
    "Asset",
    "AssignCharacter",
    "AwardCard",
    "CallChallenge",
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
    "Draw",
    "EditAsset",
    "EditCampaign",
    "EditChallenge",
    "EditCharacter",
    "EditDefence",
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
    "PastSealed",
    "Pause",
    "Phrase",
    "Preparation",
    "Prepare",
    "RandomChance",
    "RecordFate",
    "Refusal",
    "RemovePlayer",
    "Rename",
    "Result",
    "Resume",
    "Roll",
    "RollDie",
    "Seat",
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
