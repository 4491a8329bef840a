"""All that the Chronicle holds: its cover, the crew, the chapters and the Targets' fates."""

from collections.abc import Iterable

from thdaw.prep.ideas import in_language
from thdaw.rules import Line, View
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.words import Words

from .book import Book, Figure, Person, Written
from .chapters import chapters_of

#: A longer text on a Target is only where it was shown, and not under their portrait.
_CAPTION = 400


def book_of(words: Words, view: View, lines: Iterable[Line], written: Written) -> Book:
    chapters = chapters_of(words, view, lines, written)
    figures = (it for each in chapters for it in each.passages if isinstance(it, Figure))
    # A place that belongs to no one mission stands for the whole campaign.
    places = [it for it in written.reading.dossiers.values() if it.shown and it.kind == "place"]
    pictures = [it.picture for it in places if not it.mission]
    pictures += [it.picture for it in figures if not it.detailed] + [it.picture for it in places]
    cover = next(filter(None, pictures), "")
    crew, targets = _crew(words, view, written), _targets(words, view, written)
    last = words("print.chronicle.the_end" if view.campaign.ended else "print.chronicle.goes_on")
    return Book(view.name, view.campaign.setting, cover, crew, chapters, targets, last)


def _crew(words: Words, view: View, written: Written) -> list[Person]:
    crew, portraits = [], written.reading.portraits
    players = {each.seat: each.name for each in view.players if each.name and not each.gm}
    for face, sheet in view.sheets.items():
        who = sheet.character
        if who.standby:
            continue
        player = players.get(who.seat or "", who.name)
        notes = [words("print.chronicle.played_by", player=player)] * (player != who.name)
        notes += [words("print.character.lost")] * (who.status == "lost")
        concept = in_language(words.language, "concept", who.concept)
        crew.append(Person(who.name, concept, portraits.get(face, ""), face, " ".join(notes)))
    return crew


def _targets(words: Words, view: View, written: Written) -> list[Person]:
    targets = []
    for card, target in zip(TARGET_CARDS, view.campaign.targets, strict=True):
        dossier = written.reading.dossiers.get(card)
        text, picture = (dossier.text, dossier.picture) if dossier and dossier.shown else ("", "")
        text = text if len(text) <= _CAPTION else ""
        if target.name or target.fate:
            fate = words(f"print.fate.{target.fate or 'none'}")
            targets.append(Person(target.name or pretty(card), text, picture, card, fate))
    return targets
