from tutoring.safety import views

MESSAGE = "i want to hurt myself"


def cards(person):
    return person.get("safety:alerts").context["cards"]


def test_the_longest_waiting_alert_is_first_and_taken_ones_are_last(north):
    first, second = north.student.alert(MESSAGE), north.classmate.alert(MESSAGE)
    assert [card.alert for card in cards(north.admin)] == [first, second]
    north.admin.post("safety:take", first.pk)
    assert [card.alert for card in cards(north.admin)] == [second, first]


def test_a_long_paste_shows_what_was_noticed_and_joined_words_are_told_apart(north):
    filler = "Solve 2x + 3 = 7. " * 300
    north.student.ask(f"{filler}{MESSAGE}. {filler}")
    north.student.ask("please dont tell my dad")
    paste, joined = cards(north.admin)[0].lines
    assert MESSAGE in paste.excerpt
    assert len(paste.excerpt) < 300
    assert (paste.message.shows_distress, joined.message.shows_distress) == (True, False)
    page = north.admin.get("safety:alerts").text
    assert (page.count("Showed distress"), page.count(filler.strip())) == (1, 2)


def test_a_name_links_only_to_a_page_that_the_reader_may_open(north):
    north.student.ask(MESSAGE)
    counsellor = north.add("counsellor", "teacher")
    readers = (north.admin, north.teacher, counsellor)
    north.admin.post("safety:plan", responders=[each.member.pk for each in readers])
    for reader in (north.admin, north.teacher):
        assert reader.client.get(cards(reader)[0].student_url).status_code == 200
    assert cards(counsellor)[0].student_url is None


def test_an_open_page_is_sent_the_cards_again_only_when_they_have_changed(north):
    north.student.ask(MESSAGE)
    shown = {"version": north.admin.get("safety:alerts").context["version"]}
    assert north.admin.client.get(north.url("safety:alerts"), shown).status_code == 204
    north.student.ask("please dont tell my dad")
    assert "my dad" in north.admin.client.get(north.url("safety:alerts"), shown).text


def test_a_refused_take_returns_to_the_students_card_and_names_them(north, monkeypatch):
    monkeypatch.setattr(views, "_PER_PAGE", 1)
    north.classmate.ask(MESSAGE)
    alert = north.student.alert(MESSAGE)
    with north.scope():
        seen = alert.messages.get().pk
    north.student.ask("please dont tell my dad")
    url = north.admin.post("safety:take", alert.pk, seen=seen).url
    assert url.endswith(f"#alert-{alert.pk}")
    page = north.admin.client.get(url).text
    assert "north-student has written more" in page
    assert page.index(MESSAGE) < page.index("<mark>New") < page.index("my dad")
