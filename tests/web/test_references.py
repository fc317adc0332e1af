"""Entries from Wikidata, and the parts of Wikipedia's look-up that a small real wiki cannot show."""

from fake_web import Answer


def entries(web, term):
    return [(e.text, e.region, e.rank, e.alias) for e in web("wikidata").search([term])[0].entries]


def test_labels_and_aliases_come_by_region(server, web):
    labels = {
        "en": "The Beatles",
        "zh": "披頭士樂隊",
        "zh-cn": "披头士乐队",
        "zh-tw": "披頭四樂隊",
        "zh-hk": "The Beatles",
    }
    server.add_item("English rock band", labels, {"zh-cn": ["甲壳虫乐队", "Beatles"]})
    assert entries(web, "The Beatles") == [
        ("披頭士樂隊", None, 0, False),
        ("披头士乐队", "zh-CN", 0, False),
        ("甲壳虫乐队", "zh-CN", 0, True),
        ("披頭四樂隊", "zh-TW", 0, False),
    ]


def test_senses_are_ranked_and_described(server, web):
    server.add_item("Wikimedia disambiguation page", {"en": "Mercury", "zh": "墨丘利"})
    server.add_item("planet", {"en": "Mercury", "zh": "水星 (行星)"})
    server.add_item("record label", {"en": "Mercury Records", "zh": "水星唱片"})
    server.add_item("chemical element", {"en": "mercury", "zh": "汞"})
    found = web("wikidata").search(["Mercury"])[0].entries
    assert [(entry.text, entry.sense, entry.rank) for entry in found] == [
        ("水星", "planet", 0),
        ("汞", "chemical element", 1),
    ]


def test_symbols_and_capitals_make_different_terms(server, web):
    for english, chinese in ("C++", "C++语言"), ("C", "C语言"), ("sap", "树液"), ("SAP", "思爱普"):
        server.add_item("thing", {"en": english, "zh": chinese})
    assert [[text for text, *_ in entries(web, term)] for term in ("C", "SAP", "Sap")] == [
        ["C语言"],
        ["思爱普"],
        ["树液"],
    ]


def test_a_chinese_term_gets_english_entries(server, web):
    server.add_item("film", {"en": "Forrest Gump", "zh": "阿甘正传"}, {"en": ["Gump"]})
    server.links["Forrest Gump (film)"] = "阿甘正传"
    found = web("wikipedia", "wikidata").search(["阿甘正传"])[0].entries
    assert [(entry.text, entry.source, entry.alias) for entry in found] == [
        ("Forrest Gump", "wikipedia", False),
        ("Forrest Gump", "wikidata", False),
        ("Gump", "wikidata", True),
    ]


def test_look_ups_are_batched_but_cached_term_by_term(server, web):
    terms = [f"Term{letter}" for letter in "abcdefghijklmnopqrst"]
    for number, term in enumerate(terms):
        server.links[term] = f"词{number}"
        server.add_item("thing", {"en": term, "zh": f"词{number}"})
    found = web("wikipedia", "wikidata").search(terms)
    assert [[entry.text for entry in results.entries] for results in found] == [[f"词{n}"] * 2 for n in range(20)]
    assert len(server.requests) == 2 * 20 + 3
    assert web("wikipedia", "wikidata").search(terms[::-3]) == found[::-3]
    assert len(server.requests) == 2 * 20 + 3


def test_a_title_that_spoils_its_batch_fails_alone(server, web):
    server.links["Good"] = "好"
    refusal = Answer({"error": {"code": "invalidtitle"}})
    server.script = lambda request: refusal if "Bad" in request.params.get("titles", "") else None
    bad, good = web("wikipedia").search(["Bad", "Good"])
    assert (bad.failed_sources, good.failed_sources, good.entries[0].text) == (["wikipedia"], [], "好")


def test_redirects_that_overflow_one_reply_are_continued(server, web):
    def articles(request):
        if "rdprop" not in request.params:
            return None
        if "rdcontinue" in request.params:
            return Answer({"query": {"pages": [{"ns": 0, "title": "激光", "redirects": [{"title": "镭射"}]}]}})
        page = {"ns": 0, "title": "激光", "redirects": [{"title": "雷射"}], "extract": "激光（laser）是光。"}
        return Answer({"continue": {"rdcontinue": "1|2", "continue": "||"}, "query": {"pages": [page]}})

    server.links["Laser"], server.script = "激光", articles
    [results] = web("wikipedia").search(["Laser"])
    assert [entry.text for entry in results.entries] == ["激光", "雷射", "镭射"]
    assert [snippet.text for snippet in results.snippets] == ["激光（laser）是光。"]


def test_snippets_still_come_when_only_english_wikipedia_fails(server, web):
    server.texts["Laser"] = ["激光（Laser）"]
    server.script = lambda request: Answer("", 500) if request.service == "en_wikipedia" else None
    [results] = web("wikipedia").search(["Laser"])
    assert (len(results.snippets), results.failed_sources) == (1, ["wikipedia"])


def test_the_label_for_all_languages_stands_in_for_a_missing_english_one(server, web):
    server.add_item("writer", {"mul": "Douglas Adams", "zh": "道格拉斯·亚当斯"})
    server.add_item("city", {"mul": "München", "en": "Munich", "zh": "慕尼黑"})
    found = web("wikidata").search(["道格拉斯·亚当斯", "慕尼黑"])
    assert [[entry.text for entry in results.entries] for results in found] == [["Douglas Adams"], ["Munich"]]
