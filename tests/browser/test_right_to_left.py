"""Arabic and Hebrew, mixed with digits, on every page and in every panel that a link leads to."""

import re
from itertools import count, cycle

from tests.support.api import Table, client
from tests.support.browser import DESKTOP, SERVER_SETTINGS
from tests.support.server import Server, wait_for
from thdaw.hosting.backups import Backups
from thdaw.hosting.secret import host_secret
from thdaw.store import locate

#: Each address that an open page leads to is loaded in turn, and every text in it is judged by
#: the element that decides its direction. People's texts here have no Latin letters, and ours do.
MISREAD = r"""async ([seeds, most]) => {
    const theirs = /[\u0590-\u08ff]/, faults = new Set();
    const queue = new Set(seeds), kinds = new Map();
    const unisolated = text => {
        const rest = text.replace(/\u2068[^\u2068\u2069]*\u2069/g, "");
        return rest === text ? text : unisolated(rest);
    };
    const holderOf = node => {
        const {display, unicodeBidi} = getComputedStyle(node.parentElement);
        const flows = ["inline", "contents"].includes(display) && unicodeBidi === "normal";
        return flows ? holderOf(node.parentElement) : node.parentElement;
    };
    const named = it => `${it.parentElement.tagName}.${it.parentElement.className} > `
        + it.outerHTML.replace(/\s+/g, " ").slice(0, 150);
    const judge = root => {
        const texts = new Map(), walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            const node = walker.currentNode, holder = holderOf(node);
            if (node.parentElement.closest("textarea, .unseen")) continue;
            texts.set(holder, (texts.get(holder) ?? "") + node.data);
        }
        for (const [holder, whole] of texts) {
            const text = unisolated(whole).trim(), style = getComputedStyle(holder);
            const follows = style.unicodeBidi === "plaintext";
            const wrong = theirs.test(text)
                ? !(follows || style.direction === "rtl") || !/^[\u0590-\u08ff ]+\d+!$/.test(text)
                : !follows && style.direction === "rtl" && /[a-z]/i.test(text);
            if (wrong) faults.add(named(holder));
        }
        // Its padding keeps clear of the button that closes the panel, which is on the right.
        const title = root.querySelector("#panel-title");
        if (title && getComputedStyle(title).direction === "rtl") faults.add(named(title));
    };
    const seat = new URLSearchParams(location.search), place = document.createElement("div");
    // Styles are enough, and laying out would take far longer.
    place.hidden = true;
    document.body.append(place);
    // With no address, it is the page as it stands, such as a step that a form has brought.
    if (!seeds.length) judge(document.body);
    let seen = +(!seeds.length && theirs.test(document.body.textContent));
    for (const address of queue) {
        const url = new URL(address, document.baseURI);
        seat.forEach((value, name) => url.searchParams.set(name, value));
        const html = await (await fetch(url, {headers: {"x-thdaw": "1"}})).text();
        const {body} = new DOMParser().parseFromString(html, "text/html");
        place.replaceChildren(...body.childNodes);
        judge(place);
        seen += theirs.test(place.textContent);
        for (const link of place.querySelectorAll("a[href]")) {
            const href = link.getAttribute("href"), kind = href.split("?")[0];
            if (/^(files|rules|links|[./#]|http|data)|as=/.test(href) || queue.has(href)) continue;
            kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
            if (kinds.get(kind) <= most) queue.add(href);
        }
    }
    place.remove();
    return [seen, [...faults]];
}"""


def written_right_to_left(table):
    """Gives the obstacle's fields for a call, and a maker of more texts."""
    texts = (f"{word} {n}!" for word, n in zip(cycle(("ليلى الحداد", "שרה כהן")), count(10)))

    def some(*names):
        return {name: next(texts) for name in names}

    table.do("gm", "end_mission", won=False)
    table.do("gm", "edit_campaign", **some("name", "setting", "notes", "gm_notes", "limits"))
    for face in "JC", "QH", "KS":
        table.do("gm", "edit_character", character=face, **some("name", "concept"))
    for target in range(3):
        table.do("gm", "edit_target", target=target, **some("name"))
    defence = some("name")
    table.do("gm", "edit_defence", target=0, known=True, **defence)
    for card in "AD", "2D":
        table.do("gm", "edit_weak_point", card=card, discovered=True, **some("name"))
    table.do("gm", "add_ability", **some("name"))
    table.link("invitation")
    table.post("invitation", "/seats", **some("name"))
    table.write("gm", "edit_dossier", dossier="JD", **some("mission_name", "text", "captured"))
    person = table.dossier(next(texts), "person", show=True, mission="JD", **some("text"))
    table.dossier(next(texts), "handout", mission="JD")
    table.do("gm", "start_mission", target=0, **some("name"))
    while table.view()["waiting"]:
        table.send(*table.next_move())
    scene = table.dossier(next(texts), show=True, mission="JD", **some("text", "secret"))
    after = table.dossier(next(texts), mission="JD")
    table.write("gm", "add_obstacle", dossier=scene, **some("name"))
    id = re.search(r'"obstacles":\[\{"id":"(\w+)"', table.request("gm", "GET", "/export").text)[1]
    about, aim = {"dossier": scene, "obstacle": id}, f"JD {defence['name']}"
    table.write("gm", "edit_approach", index=0, **about, **some("text", "stake"))
    table.write("gm", "edit_obstacle", after_success=after, defence=aim, **about, **some("success"))
    clock = table.write("gm", "add_clock", size=2, **some("name", "move"))
    table.write("gm", "edit_clock", clock=clock, filled=2)
    table.write("QH", "raise_hand", wish="act", suit="hearts", **some("text"))
    table.do("QH", "add_note", **some("text"))
    table.say("gm", next(texts), speaker=person)
    table.say("JC", next(texts), to=["QH", "gm"])
    call = {"obstacle": id, "defence": aim, "adjustment": 1}
    return call | some("facing", "deed", "stake", "adjustment_label"), some


def test_every_text_runs_its_own_way_and_turns_none_of_ours_around(person, table):
    call, some = written_right_to_left(table)
    table.link("screen")
    gm, vivian = person().resume(table, "gm"), person("it").resume(table, "QH")
    television, faults = person(size=DESKTOP).sit(table, "screen"), set()

    def look(links, *more):
        """It follows so many links of each kind."""
        for someone, seeds in (gm, ["play", *more]), (vivian, ["play"]), (television, ["screen"]):
            seen, found = someone.page.evaluate(MISREAD, [seeds, links])
            assert seen
            faults.update(found)

    look(3, "dossier?face=JD", "panel/found?q=1", "forecast", "history?before=999")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=1, **call)
    look(0, "panel/assumptions", "panel/adjust", "panel/undo")
    table.do("gm", "set_outcome", outcome="success")
    look(0)
    table.do("gm", "pause")
    look(0)
    table.do("gm", "resume")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, target=0)
    table.do("gm", "set_outcome", outcome="success")
    while table.view()["waiting"]:
        table.send(*table.next_move())
    look(0)
    table.do("gm", "end_mission", won=True)
    table.write("gm", "end_evening", **some("text", "cliffhanger"))
    look(0, "recap", "recap?opening", "story", "campaign", "panel/start")
    assert not faults, "\n".join(sorted(faults))


def test_so_do_the_names_on_the_hosts_page_the_first_page_and_the_way_in(person, tmp_path):
    faults = set()

    def look(someone):
        seen, found = someone.page.evaluate(MISREAD, [[], 0])
        assert seen
        faults.update(found)

    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url), "ليلى الحداد 1!")
        for n, face in enumerate(("JC", "QH")):
            table.do("gm", "edit_character", character=face, name=f"שרה כהן {n}!")
            table.do(face, "rename", name=f"مريم {n}!")
        server.restart(kill=True)
        wait_for(Backups(locate(server.data), server.data).saved)
        host = person(server=server).open(f"/host/enter#{host_secret(server.data)}")
        look(host.sees("مريم 1!"))
        look(host.tap("host.restore.title"))
        look(host.sit(table, "QH").open())
        gm = person(server=server).sit(table, "gm")
        phone = person("it", server=server).open(f"/t/{table.id}/enter#{table.link('invitation')}")
        look(phone.sees("page.enter.one_of_the_crew"))
        phone.fill("page.enter.name", "مريم 1!").control("page.enter.sit").click()
        look(phone.sees("مريم 1!", "dialog[open]"))
        phone.control("page.enter.is_me").click()
        look(phone.sees("page.enter.waiting"))
        look(gm.sees("مريم 1!", "#door"))
    assert not faults, "\n".join(sorted(faults))
