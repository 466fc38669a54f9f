from accounts.models import StaffLink
from tests.support.flights import Festival


def test_a_dealer_is_told_to_bag_until_the_table_has(night, director):
    day, *_others = Festival.create(night, 3)
    day.do("day/stop", last_hands=3, overrule=True, reason="Early")
    first, *rest = day.ids

    def page():
        return director.get(f"/t/{day.slug}/tables/1/dealer").text

    assert "then bag" in page()
    day.do("bags", bags={first: 10_000})
    assert "2 players have yet to bag" in page()
    day.do("bags", bags=dict.fromkeys(rest, 10_000))
    assert "Every bag at this table is saved" in page()
    assert "then bag" not in page()


def test_a_dealer_s_link_is_offered_no_other_flight(night, client, director):
    day, other, _day_two = Festival.create(night, 3, 3)
    link = StaffLink.objects.create(label="Dealer", role="dealer", scope=day.slug, table=1)
    client.get(link.get_absolute_url())
    pages = [each.get(f"/t/{day.slug}/chips/race/1") for each in (client, director)]
    assert [page.status_code for page in pages] == [200, 200]
    assert [f"/t/{other.slug}/" in page.text for page in pages] == [False, True]
