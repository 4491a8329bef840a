"""What a table screen must show with no scrolling, whatever else is on it."""

#: Each of these that is on the page is to be seen.
ALWAYS = (
    ".pile",
    ".compromised-flag",
    ".spread li",
    ".loose .die",
    ".verdict",
    ".gauge",
    ".hand > *",
    ".still h2",
    ".with-heading .still .written",
    ".turned",
    "#notices > .notice",
    "#prompt .question",
    ".dice > *",
    "#prompt .explained:not(.unpicked *)",
    "#prompt .answers:not(.unpicked *) > :is(a, button:enabled)",
    "#turn > :is(a[href], :enabled)",
    "#turn .draw:enabled",
    ".call:not(.sets-plan) .who label",
    ".tools .button",
)
#: Each of these may give way, but is never cut or covered.
WHOLE_OR_GONE = (
    ".defence",
    ".answerers :is(label, .explained, button:enabled)",
    "#said li:first-child .lowering > button",
    ".aim :is(.clock, .c, .whole)",
    "#felt > :is(.heading, .stake)",
    "#fates .answers > *",
    "#dock:not(:has(#raised)) .next-steps > *",
    ".terms :is(.finish, .which) label",
    ".difficulties button",
    "#raised > :nth-child(-n + 3) button",
)
_MARK = """([always, others]) => Object.fromEntries([...always, ...others].map((selector, n) => [
    `[data-n${n}]`,
    [...document.querySelectorAll(`${selector}, [data-n${n}]`)].filter(it =>
        it.toggleAttribute(`data-n${n}`, it.matches(selector)
            && (n < always.length || it.checkVisibility({visibilityProperty: true})))).length,
]))"""
_OTHER_FAULTS = """() => {
    const seen = them => [...document.querySelectorAll(them)].map(it => it.checkVisibility());
    const lost = !seen(".aim .whole").includes(true)
        && seen(".aim :is(.defence, .clock)").includes(false);
    const spills = [...dock.children].some(it =>
        it.offsetHeight && it.offsetTop < -1 && it.offsetLeft < dock.offsetWidth);
    const aim = seen(".aim .c");
    return [
        lost && "nothing leads to a defence or a clock",
        spills && "the dock spills over",
        aim.length && !aim.includes(true) && "the aim is gone",
    ].filter(Boolean);
}"""
_AT_REST = """async () => {
    document.getAnimations().filter(it => isFinite(it.effect.getComputedTiming().endTime))
        .forEach(it => it.finish());
    // Talk that finds no room above the buttons goes under the cards a frame later.
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    await new Promise(done => setTimeout(done));
}"""


def faults_at(someone, width, height):
    page = someone.page
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(_AT_REST)
    found = someone.out_of_sight(page.evaluate(_MARK, [ALWAYS, WHOLE_OR_GONE]))
    for n, selector in enumerate(ALWAYS + WHOLE_OR_GONE):
        found = [each.replace(f"[data-n{n}]", selector) for each in found]
    return found + page.evaluate(_OTHER_FAULTS)
