"""A table's address, in a browser that has no seat there."""

from tests.support.api import Table


def test_a_browser_with_no_seat_is_led_to_the_code_whether_the_table_exists_or_not(http):
    table = Table.demo(http)
    there, nowhere = http.get(f"/t/{table.id}"), http.get(f"/t/{table.id[::-1]}")
    assert (there.status_code, there.text) == (nowhere.status_code, nowhere.text)
    assert "does not remember a seat" in there.text
    assert 'href="/#by-code"' in there.text
    assert 'id="by-code"' in http.get("/").text


def test_a_seat_that_has_stopped_working_is_told_so(http):
    table = Table.demo(http)
    page = http.get(f"/t/{table.id}", headers={"cookie": f"thdaw_seat_{table.id}=old"})
    assert "may have been replaced" in page.text


def test_a_shared_screen_whose_link_was_replaced_is_asked_for_the_code(http):
    table = Table.demo(http)
    page = http.get(f"/t/{table.id}/screen", headers={"cookie": f"thdaw_screen_{table.id}=old"})
    assert (page.status_code, "may have been replaced" in page.text) == (401, True)
    assert 'name="code"' in page.text
    assert 'name="screen"' in page.text
