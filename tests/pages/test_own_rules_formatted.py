"""What the group writes of its own rules is formatted like its other writing."""

TYPED = "Roll **under** <i>it\n- [once](javascript:x)"


def test_a_ruling_and_an_ability_show_no_stars_wherever_they_are_read(demo):
    demo.do("gm", "edit_rulings", harm=TYPED)
    demo.do("gm", "add_ability", name="Grit", text=TYPED)
    demo.do("gm", "deal_harm", characters=["QH"], suit="clubs")
    cookie = {"cookie": f"thdaw_seat_{demo.id}={demo.tokens['JC']}"}
    for page, times in (("", 1), ("/rules", 2)):
        html = demo.http.get(f"/t/{demo.id}{page}", headers=cookie).text
        assert html.count("Roll <strong>under</strong> &lt;i&gt;it") == times
        assert "**" not in html and 'href="javascript' not in html
