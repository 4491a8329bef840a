"""Whole campaigns of random legal play, with corrections and undo."""

import random
from typing import NamedTuple, get_args

from thdaw import rules as r
from thdaw.rules import ABILITIES, GM, SETTINGS, SUITS, Refusal, Seat
from thdaw.rules.moves.overruling import can_amend_help
from thdaw.rules.values.cards import ALL_CARDS, CHARACTER_FACES, SUIT_OF, WEAK_POINT_CARDS
from thdaw.rules.values.own_rules import MEASURED, RULING_TOPICS, After, Effect, Per, Rank, own_id

PLAYERS = ("ann", "bo", "cy", "di")
SEATS = tuple(Seat(id) for id in (GM, *PLAYERS))


class Turn(NamedTuple):
    before: r.State
    seat: Seat
    command: r.Command
    events: tuple
    after: r.State


def random_campaign(seed, commands=250, hands=None, real=None, meddle=None):
    """Yield each accepted command. A refused option is raised; other refusals are expected.

    `hands` and `real` say how it begins, which is otherwise left to the seed. `meddle` is
    given the dice and the state before each command, and may give a seat and a command instead.
    """
    dice, chance = random.Random(seed), r.RandomChance(seed)
    state = r.replay(r.open_table("Random", GM, chance))
    script = list(_opening(dice, hands, real))
    for _ in range(commands + len(script)):
        offered = [(seat, each.command) for seat in SEATS for each in r.options(state, seat)]
        is_option = not script and offered and dice.random() < (0.88 if state.agenda else 0.15)
        if is_option:
            draws = [pair for pair in offered if pair[1].type == "draw"]
            seat, command = dice.choice(draws if draws and dice.random() < 0.45 else offered)
        else:
            seat, command = script.pop(0) if script else _free_form(dice, state)
        if meddle and not script and (instead := meddle(dice, state)):
            (seat, command), is_option = instead, False
        try:
            after, events = r.play(state, seat, command, chance)
        except Refusal:
            if is_option:
                raise
            continue
        yield Turn(state, seat, command, events, after)
        state = after


def _opening(dice, hands, real):
    gm = Seat(GM)
    for setting, values in SETTINGS.items():
        value = dice.choice(values)
        yield gm, r.ChangeSetting(setting, (setting == "hands" and hands) or value)
    own = [own_id(number + 1) for number in range(dice.choice([0, 6]))]
    for id in own:
        yield gm, r.AddAbility(id.title(), "Ours.", **_mechanics(dice))
    for id, face in zip(PLAYERS, dice.sample(CHARACTER_FACES, len(PLAYERS)), strict=True):
        yield Seat(id), r.Join(id)
        yield Seat(id), _new_character(dice, face)
        for ability in dice.sample(list(ABILITIES), dice.randrange(8)):
            yield gm, r.SetAbility(face, ability)
        for ability in dice.sample(own, len(own) // 2):
            yield gm, r.SetAbility(face, ability)
        for card in dice.sample(ALL_CARDS, dice.choice([0, 0, 2, 7])):
            yield gm, r.MoveCard(card, face)
    for card in dice.sample(WEAK_POINT_CARDS, dice.choice([0, 3, 8])):
        yield gm, r.ClaimWeakPoint(card)
    by_chance = dice.random() < 0.3
    yield gm, r.SwitchDeck(by_chance if real is None else real)
    if dice.random() < 0.6:
        yield gm, r.StartMission()


def _mechanics(dice):
    kinds = {"rank": Rank, "per": Per, "effect": Effect, "after": After}
    picked = {name: dice.choice(get_args(kind)) for name, kind in kinds.items()}
    uses, amount, effect = dice.choice([0, 1, 3]), dice.randint(1, 3), picked["effect"]
    after = picked["after"] if effect == "steal" else "success"
    return picked | {"uses": uses, "amount": amount if effect in MEASURED else 1, "after": after}


def _new_character(dice, face, campaign=None):
    weak = dice.choice([suit for suit in SUITS if suit != SUIT_OF[face]])
    return r.MakeCharacter(face, face, dice.choice(r.learnable(face[0], campaign)).id, weak)


def _free_form(dice, state):
    pick, coin = dice.choice, lambda odds=0.5: dice.random() < odds
    gm, player = Seat(GM), Seat(pick(PLAYERS))
    face, suit, card = pick([*state.characters] or ["JC"]), pick(SUITS), pick(ALL_CARDS)
    ability, setting, target = pick(list(ABILITIES)), pick(list(SETTINGS)), dice.randrange(3)
    diamond, anyone = pick(WEAK_POINT_CARDS), pick(CHARACTER_FACES)
    own = pick([each.id for each in state.campaign.abilities] or ["own-1"])
    ability = own if state.campaign.abilities and coin(0.3) else ability
    if not state.agenda and coin(0.55):
        more = pick(
            [{}] * 6
            + [{"target": target}, {"against_target": True}, {"adjustment": -1}]
            + [{"reaction": True, "also": (anyone,)[: coin()], "allow_assist": coin()}]
        )
        return gm, r.CallChallenge(
            face, suit, dice.randint(4 if "target" in more else 1, 5), **more
        )
    forms = [(seat, form) for seat in SEATS[1:] for form in r.view(state, seat).forms]
    if forms and coin(0.1):
        seat, form = pick(forms)
        return seat, r.UseAbility(form.command.ability, text="a ladder")
    return pick(
        [
            *[(gm, r.Undo(coin()))] * 5,
            *[(gm, r.DealHarm((face,)[: coin()], pick([suit, None])))] * 4,
            *[(gm, r.StartMission(target=target, new_session=coin()))] * 2,
            (gm, r.StartMission(weak_point=diamond)),
            (gm, r.EndMission(coin(0.7))),
            (gm, r.EndCampaign("The end")),
            (gm, r.StartSession()),
            (gm, pick([r.CallOffMission(), r.RemoveCharacter(face)])),
            (gm, r.SwitchDeck(coin(0.3))),
            (gm, r.MoveCard(card, pick(["deck", "table", "discard", "lost", "out", face]), coin())),
            (gm, r.MoveCard(pick(state.table + state.turned or ALL_CARDS), "lost")),
            (gm, r.AwardCard(face, pick([None, *state.table]), confirm=True)),
            (gm, r.SetOutcome(pick(list(r.Outcome)), help=can_amend_help(state))),
            (gm, r.EditChallenge(suit, pick([None, 4]), pick([0, 1, -1]))),
            (gm, r.Cancel()),
            (gm, r.TurnCard()),
            (gm, r.RollDie()),
            (gm, r.FaceFate(face)),
            (gm, r.RecordFate(face, coin(0.3))),
            (gm, r.ChangeSetting(setting, pick(SETTINGS[setting]))),
            (gm, r.SetAbility(face, ability, coin(0.7))),
            (gm, r.SetModifier(face, suit, dice.randint(-2, 2))),
            (gm, r.SetBox(face, suit, coin())),
            (gm, r.SetUses(face, ability, dice.randrange(3))),
            (gm, r.SetPicks(face, 1)),
            (gm, r.EditCharacter(face, absent=coin(0.3))),
            (gm, r.EditCampaign(compromised=coin(0.3), gm_notes="secret")),
            (gm, r.EditTarget(target, "Boss", pick([None, "none", "captured"]))),
            (gm, r.EditDefence(target, pick([None, 0]), "Wall", (suit,), coin(0.8), coin(0.3))),
            (gm, r.EditWeakPoint(diamond, "Crack", coin(), unclaim=coin(0.2))),
            (gm, r.EditRulings(**{pick(RULING_TOPICS): pick(["", "Roll a die."])})),
            (gm, r.AddAbility("New", **_mechanics(dice))),
            (
                gm,
                r.EditAbility(own, pick([None, "Renamed"]), **(_mechanics(dice) if coin() else {})),
            ),
            (gm, r.RemoveAbility(own)),
            (gm, r.EditAsset(0, done=coin(), remove=coin(0.2))),
            (gm, r.ClaimWeakPoint(diamond, pick([None, card]), coin())),
            (Seat(GM, face), r.TemptFate("Is it open?", "Yes", "No")),
            (player, r.TemptFate()),
            (player, r.Advance(pick([ability, "more-muscle", "more-brains", "more-balance"]))),
            (player, _new_character(dice, anyone, state.campaign)),
            (player, r.AddNote("It rains.")),
            (player, r.Pause()),
        ]
    )
