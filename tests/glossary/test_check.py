import json
import random
from pathlib import Path

import pytest

from oovtrans.glossary.alignment import Side, align

DATA = Path(__file__).parents[2] / "data"
GLOSSARY = """term,translation,status,rivals
Trump,特朗普,,
Trump,川普,forbidden,
AI,人工智能,,
US,美国,,
New York,纽约,,
New York Times,纽约时报,,
National Guard,国民兵,,
National Guard,民兵,forbidden,
kernel,内核,,
kernel,核心,forbidden,
proxy,代理,,
Sydney,悉尼,attested,雪梨
Obama,奥巴马|欧巴马,,
Anna Smith,安娜·史密斯,,
Linux,,keep,
Gump,冈普,guessed,
"""


def faults(run, source, translation):
    files = {"en.txt": source, "zh.txt": translation, "g.csv": GLOSSARY}
    result = run("check en.txt zh.txt --glossary g.csv --format jsonl", files)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == bool(found)
    return [f"{fault['file']}:{fault['line']} {fault['kind']} {fault['term']}" for fault in found]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("He said it to us with a trumpet.", "他用小号告诉我们。"),
        ("Trump speaks Sichuan Mandarin.", "特朗普说四川普通话。"),
        ("The New York Times wrote.", "《紐約時報》写道。"),
        ("The National Guard came.", "国民兵来了。"),
        ("The kernel is small.\nThe core is hot.", "内核很小。\n核心很热。"),
        ("Anna Smith uses Linux.\nSmith likes it.", "安娜•史密斯用Linux。\n她喜欢。"),
        ("Gump ran.", "阿甘跑了。"),
        ("特朗普来了。", "Trump came."),
    ],
)
def test_what_is_no_fault(run, source, translation):
    assert faults(run, source, translation) == []


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("AI is new.\n\nAI is old.", "人工智能很新。\n\n它很旧。", ["en.txt:3 missing AI"]),
        ("Two proxies.", "两个网关。", ["en.txt:1 missing proxy"]),
        ("It runs Linux.", "它运行里纳克斯。", ["en.txt:1 missing Linux"]),
        ("The New York Times left New York.", "纽约时报搬走了。", ["en.txt:1 missing New York"]),
        ("Hello.\nTrump came.", "你好。\n川普来了。", ["zh.txt:2 forbidden Trump"]),
        ("The National Guard came.", "民兵来了。", ["zh.txt:1 forbidden National Guard"]),
        ("Sydney is big.\nSydney is far.", "悉尼很大。\n雪梨很远。", ["zh.txt:2 inconsistent Sydney"]),
        ("Obama came.\nObama left.", "奥巴马来了。\n欧巴马走了。", ["zh.txt:2 inconsistent Obama"]),
        ("Anna Smith came.\nSmith left.", "安娜·史密斯来了。\n史密思走了。", ["zh.txt:2 inconsistent Smith"]),
        ("特朗普来了。", "He came.", ["en.txt:1 missing 特朗普"]),
        ("Trump came.", "", ["en.txt:1 missing Trump"]),
        (
            "Trump came to the city in the morning.\nHe stayed.\nThe kernel broke down twice that day.\nTrump left it.",
            "特朗普早上来到这座城市。他留下了。\n那天内核坏了两次。\n他离开了那里。",
            ["en.txt:4 missing Trump"],
        ),
    ],
)
def test_faults_are_placed(run, source, translation, expected):
    assert faults(run, source, translation) == expected


def test_a_term_left_in_english_is_said_to_be(run):
    result = run("check a.txt b.txt --glossary g.csv", {"a.txt": "AI is new.", "b.txt": "AI很新。", "g.csv": GLOSSARY})
    assert result.stdout.endswith("should be 人工智能, but the translation has AI\n")


def test_the_sample(run):
    names = "article.md", "article.zh.md", "glossary.csv"
    files = {name: (DATA / name).read_text(encoding="utf-8") for name in names}
    assert run("check article.md article.zh.md --glossary glossary.csv", files).stdout.splitlines() == [
        'article.md:9: missing: "stagflation" should be 滞胀, but the translation leaves it out here',
        'article.zh.md:11: forbidden: 联邦预备队 is forbidden for "Federal Reserve"; use 美联储',
        'article.zh.md:11: inconsistent: "Powell" is 鲍威而 here, but 鲍威尔 on line 7',
    ]


def test_a_glossary_without_translations_does_not_pass_everything(run):
    result = run("check a.txt a.txt --glossary g.csv", {"a.txt": "Trump", "g.csv": "term\nTrump\n"})
    assert (result.exit_code, "holds no translations" in result.stderr) == (2, True)


@pytest.mark.parametrize("seed", range(20))
def test_alignment_uses_each_paragraph_once_and_in_order(seed):
    chance = random.Random(seed)
    sides = [[Side(chance.randint(1, 500), frozenset()) for _ in range(chance.randrange(60))] for _ in range(2)]
    runs = align(*sides)
    assert [[at for run in runs for at in range(60)[run[k]]] for k in (0, 1)] == [
        list(range(len(side))) for side in sides
    ]
