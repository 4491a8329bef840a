"""A recorded campaign: a GM and three phones, in Italian, from an empty table to the epilogue.

The only thing done from outside the pages is stacking the deck.
"""

from tests.support.browser import DESKTOP, SERVER_SETTINGS
from tests.support.server import Server
from thdaw.words import card_name

TARGETS = {"JD": "Il Prefetto", "QD": "La Contessa", "KD": "Il Banchiere"}


def start_mission(gm, aim):
    gm.tap("page.mission.start").choose("page.mission.aim", aim).tap("page.mission.go")


def finish_target(gm, player, name, suit, face):
    """A finishing Challenge and its Extraction, each won at once by a face."""
    table = gm.api()
    table.stack(face)
    gm.call(name, suit, 4, "finish")
    player.draw().sees("page.mission.extraction")
    table.stack(face)
    gm.call(name, suit, 2)
    player.draw()
    gm.tap("page.mission.end", "#dock").tap("page.mission.we_won")


def test_from_an_empty_campaign_to_the_epilogue(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        gm = person("it", server, size=DESKTOP).open("/new").fill("page.new.name", "La Serenissima")
        gm.tap("starting.steps.next")
        for card, name in TARGETS.items():
            gm.page.fill(f"[name={card}]", name)
        invitation = gm.tap("page.new.open").link()
        ada, leo, mia = (person("it", server).join(invitation, n) for n in ("Ada", "Leo", "Mia"))
        ada.make_character("JC", "Rocco", "by-a-hair", "hearts")
        leo.make_character("QH", "Livia", "dependable", "clubs")
        mia.make_character("KS", "Moro", "consolation-prize", "hearts")
        table = gm.api()

        # The GM prepares a secret defence and a Weak Point.
        gm.tap("page.nav.campaign").tap("page.campaign.edit_target", "#target-0")
        gm.fill("page.campaign.new_defence", "Guardie fedeli").tap("page.add", "#target-0")
        gm.tap("board.edit_point", "#point-AD", card=card_name(gm.words, "AD")).fill(
            "term.field.name", "Il registro", "#point-AD"
        )
        gm.tap("page.nav.play")

        # Mission 1: a Weak Point, with Help, a prepared action, a mistake and a restart.
        start_mission(gm, "weak_point=AD")
        mia.sees("Il registro", "#felt")
        gm.call("Rocco", "spades", 2)
        mia.tap("page.prepare.title").fill("page.choices.plan", "Spengo le luci")
        mia.tap("option.prepare.success")
        table.stack("4H", "2S", "9S")
        leo.tap("page.help.open").tap("Aiuta con Cuori")
        ada.tap("option.accept_help")
        leo.draw()
        server.restart()
        ada.connected().sees("Aiuto −1").draw().sees("Successo", ".verdict")
        gm.tap("page.tool.undo").tap("page.undo.keep")
        leo.sees("story.undone.deck_seen_kept", "#log")
        ada.draw()
        gm.sees("Spengo le luci", "#dock").tap(gm.page.locator(".call [value='suit=spades']"))
        gm.tap(gm.page.locator(".difficulties [value='2']"))
        mia.draw().sees("Azione preparata").sees("Successo", ".verdict")
        gm.tap("page.tool.mission").tap("page.mission.we_won")
        ada.tap("page.sheet.advance").tap("ability.more-muscle.name").tap("page.sheet.take")

        # Two more diamonds are claimed, and the first Target's mission goes badly.
        for card in ("2D", "3D"):
            gm.tap("page.nav.campaign").tap(
                "board.edit_point", f"#point-{card}", card=card_name(gm.words, card)
            )
            gm.tap("page.campaign.claim", f"#point-{card}").sees("→", "dialog")
            gm.choose("page.claim.swap", f"{card[0]}C").tap("page.campaign.claim")
        gm.tap("page.nav.play")
        start_mission(gm, "target=0")
        gm.name_card("AH")
        table.stack("AD", "2D", "3D")
        gm.call("Moro", "hearts", 4)
        mia.draw().sees("Il registro", ".spread").draw(2).sees("Compromessi", ".verdict")
        mia.tap("option.pass")
        gm.tap("page.tool.harm").tap("page.harm.deal")
        ada.sees("Danno a Cuori", "#seats").sees("Compromessi", "#piles")
        gm.tap("page.tool.harm").tap("Moro").tap("page.harm.deal").tap("option.face_fate")
        gm.tap("page.tool.cards").tap("page.cards.roll").tap("Moro non ce la fa")
        mia.sees("La banda perde Moro", ".verdict").sees("La banda ha perso Moro", "#dock")
        mia.make_character("JH", "Nina", "many-talents", "clubs")
        finish_target(gm, ada, "Rocco", "clubs", "JC")
        leo.tap("page.nav.campaign").sees("Guardie fedeli").sees("nelle vostre mani").sees(
            "Fuori gioco"
        )
        leo.tap("page.nav.play")

        start_mission(gm, "target=1")
        finish_target(gm, leo, "Livia", "hearts", "KH")
        start_mission(gm, "target=2")
        finish_target(gm, mia, "Nina", "spades", "QS")
        gm.tap("page.mission.epilogue").fill("page.mission.epilogue_hint", "La città respira.")
        gm.tap("page.mission.close_story")
        ada.sees("La città respira.", "#stage")

        chronicle = ada.tap("page.nav.story").download("page.story.markdown").read_text("utf-8")
        assert all(text in chronicle for text in (*TARGETS.values(), "La città respira", "Moro"))
        saved = gm.tap("page.nav.manage").download("page.manage.export")
        heir = person("it", server).open()
        heir.page.set_input_files("[name=file]", saved)
        heir.tap("page.home.open").sees("Ada · Rocco").tap("page.nav.play").sees(
            "La città respira."
        )
        assert heir.api().view()["campaign"] == table.view()["campaign"]
