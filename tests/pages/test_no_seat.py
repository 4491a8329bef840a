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
