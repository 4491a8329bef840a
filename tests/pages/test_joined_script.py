"""One file does what its modules would, or is refused."""

import subprocess

import pytest

from thdaw.web.joined_script import joined

MODULES = {
    "main.js": """import { ping } from "./ping.js";
import {
  LAST,
  pong,
} from "./pong.js";
const name = "main";
console.log(name, LAST, ping(3), typeof pong);
""",
    "ping.js": """import { pong } from "./pong.js";
const name = "ping";
console.log(name);
export function ping(n) { return n ? `${name} ${pong(n - 1)}` : "out"; }
""",
    "pong.js": """import { ping } from "./ping.js";
const name = "pong";
console.log(name, typeof LATER);
export const LAST = 7;
export function pong(n) { return `${name} ${ping(n)}`; }
export async function LATER() {}
""",
    "unused.js": "console.log('never');\n",
}


def test_the_file_says_what_the_modules_say(tmp_path):
    files = MODULES | {"all.js": joined(MODULES, "main.js"), "package.json": '{"type": "module"}'}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    apart, together = (
        subprocess.check_output(["node", tmp_path / name], text=True)
        for name in ("main.js", "all.js")
    )
    assert together == apart and "main 7 ping pong ping" in together


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("export let changing = 1;\nexport function go() {}", "export let changing"),
        ("export default 1;\nexport function go() {}", "export default"),
        ('import * as all from "./main.js";\nexport function go() {}', r"import \* as all"),
        ("export function stay() {}", "other.js has no go"),
        ('import { ONE } from "./main.js";\nexport function go() {}', "main.js has no ONE"),
    ],
)
def test_what_would_run_differently_is_refused_by_name(other, cause):
    main = 'import { go } from "./other.js";\nexport const ONE = 1;\n'
    with pytest.raises(ValueError, match=cause):
        joined({"main.js": main, "other.js": other}, "main.js")
