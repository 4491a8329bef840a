from playwright.sync_api import expect

from tests.support.api import Table, client
from tests.support.browser import SERVER_SETTINGS
from tests.support.server import Server, wait_for
from tests.support.workers import frozen_worker, has_a_job, workers_of


def test_a_slow_file_shows_its_progress_and_can_be_stopped(person, tmp_path):
    settings = SERVER_SETTINGS | {"THDAW_LIMIT_JOBS": 2}
    with Server(tmp_path, env=settings) as server, client(server.url) as http:
        gm = person("it", server).sit(Table.demo(http), "gm").visit("manage")
        saved = gm.download("page.manage.export")
        rows = gm.page.locator("#work > div")
        with frozen_worker(server) as pid:
            gm.control("page.manage.export").click()
            gm.sees("page.work.running", "#work")
            wait_for(lambda: has_a_job(pid))
            gm.control("page.manage.export").click()
            gm.tap("page.manage.setup").control("prep.save.button").click()
            gm.sees("page.work.waiting", "#work")
            expect(rows).to_have_count(2)
            gm.close_panel().tap("page.print.title").control("page.print.reference").click()
            gm.sees("server.work.full", "#toast")
            with gm.page.expect_download() as download:
                rows.first.get_by_text(gm.text("page.work.stop")).click()
            assert download.value.suggested_filename == "Test-preparazione.toml"
            assert pid not in workers_of(server)
        expect(rows).to_have_count(0)

        gm.open("/").page.set_input_files("[name=file]", saved)
        with frozen_worker(server):
            gm.control("page.home.open").click()
            gm.sees("page.work.running", "#work")
        gm.page.wait_for_url("**/manage")
