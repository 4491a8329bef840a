"""A finger that comes down twice does one thing, and no button moves from under it."""

from playwright.sync_api import expect

# The pages' timers stand still between the taps, so that a slow machine cannot part them.
HOLD_TIME = """() => {
    const real = window.setTimeout, due = [];
    let now = 0;
    window.setTimeout = (act, delay = 0) => {
        if (delay < 100 || delay > 500) return real(act, delay);
        due.push({act, at: now + delay});
    };
    window.pass = async time => {
        now += time;
        for (const each of due.splice(0)) each.at <= now ? each.act() : due.push(each);
        await new Promise(resolve => real(resolve));
    };
    window.resume = () => (window.setTimeout = real, pass(1000));
    window.pressed = [];
    addEventListener("click", ({target}) => pressed.push(target.className), true);
}"""


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_again_and_again(person, table, control, gaps=(100, 300)):
    """One tap, and more on that spot after its update has come. Only the first may do anything."""
    person.until("!document.querySelector('.shield')")
    control.click(trial=True)
    spot, page = centre(control), person.page
    page.evaluate(HOLD_TIME)
    with person.command():
        page.touchscreen.tap(*spot)
    person.panel_is_gone()
    version = table.view()["version"]
    for gap in gaps:
        page.evaluate("time => pass(time)", gap)
        page.touchscreen.tap(*spot)
    page.evaluate("resume()")
    person.until("!document.querySelector('.shield')")
    assert table.view()["version"] == version
    expect(page.locator("dialog")).to_be_hidden()
    assert page.evaluate("pressed")[1:] == ["shield"] * len(gaps)


def test_a_double_tap_draws_one_card(person, table):
    table.stack("2H", "3H", "4H")
    table.call()
    bruno = person().sit(table, "JC")
    tap_again_and_again(bruno, table, bruno.page.locator("button.draw"), (100, 200))
    assert table.view()["challenge"]["cards"] == ["2H"]


def test_a_question_that_follows_a_draw_cannot_be_answered_by_the_same_finger(person, table):
    table.do("gm", "set_ability", character="JC", ability="by-a-hair")
    table.stack("2H", "3H", "4H", "5H")
    table.call()
    bruno = person().sit(table, "JC").draw(3)
    tap_again_and_again(bruno, table, bruno.page.locator("button.draw"))
    bruno.tap("ability.by-a-hair.use").sees("Success", ".verdict")
