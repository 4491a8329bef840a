"""Starting a campaign that has our drawings."""

from dataclasses import replace

import pytest

from tests.support.campaigns import EXAMPLE
from tests.support.pictures import picture
from thdaw import prep
from thdaw.errors import Unavailable
from thdaw.prep.art import drawings
from thdaw.store import Store, locate
from thdaw.tables import Tables


@pytest.mark.anyio
async def test_a_drawing_is_made_by_a_worker_and_only_once(tmp_path):
    file = EXAMPLE.replace("shown = true", f'picture = "{min(drawings())}"')
    setup, seen = prep.read_setup(file.encode()), []
    with Store(locate(database=f"sqlite:///{tmp_path / 'thdaw.sqlite3'}")) as store:
        async with Tables(store) as tables:
            for _ in range(2):
                table = await tables.create("", setup)
                scribe = (await tables.enter(table.id, table.seats[0].token)).scribe
                (id,) = {each.picture for each in scribe.reading().dossiers.values()} - {""}
                seen.append(await scribe.picture(id))
                tables.slow.stop()
            with pytest.raises(Unavailable):
                await tables.create("", replace(setup, pictures={"a.png": picture()}))
    assert seen[0] == seen[1]
