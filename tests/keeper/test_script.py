import pytest
from keeper.levels import write_level

from turnwright.keeper import read_level
from turnwright.keeper.arguments import Draw, Imported

CLEAN = """LEVEL_VERSION(1)
CREATE_PARTY(guards)
ADD_TO_PARTY(guards,KNIGHT,3,0,DEFEND_PARTY,0)
IF_ACTION_POINT(1,PLAYER0)
NEXT_COMMAND_REUSABLE
ADD_PARTY_TO_LEVEL(PLAYER_GOOD,guards,-1,2)
ENDIF
"""


def loaded(folder, data):
    script = write_level(folder)
    script.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_level(script)


def meaning(level):
    return [(it.line, it.name, it.arguments, it.reusable, it.under and it.under.line) for it in level.commands]


def values(command):
    return [value for _, value in command.arguments]


def test_a_script_is_read_into_commands(tmp_path):
    spawn = loaded(tmp_path, CLEAN).commands[-1]
    assert (spawn.line, spawn.reusable, spawn.under.line) == (6, True, 4)
    assert spawn.arguments == [("player", "PLAYER_GOOD"), ("party", "GUARDS"), ("entry", -1), ("copies", 2)]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\n") + "\x1a",
        CLEAN.rstrip(),
        CLEAN.lower(),
        CLEAN.replace(",", " ,\t").replace("(", " ( ").replace("\n", "  \n\t"),
        CLEAN.replace(",", ",\u200b").replace("(", "(\u00a0"),
        CLEAN.replace("\n", ' rem Höhle (\u2028, "\n'),
        CLEAN.replace("\n", " REM Höhle\n").encode("cp850"),
        CLEAN.replace("\n", "\n/* aside */ "),
        CLEAN.replace("PLAYER0", "Red").replace("PLAYER_GOOD", "WHITE"),
        CLEAN.replace("guards,", '"Guards",'),
    ],
    ids=range(12),
)
def test_a_script_as_people_save_it_means_the_same(tmp_path, saved):
    level = loaded(tmp_path, saved)
    assert level.findings == []
    assert meaning(level) == meaning(loaded(tmp_path, CLEAN))


def test_a_block_comment_spans_lines_and_counts_as_one(tmp_path):
    level = loaded(tmp_path, "NEXT_COMMAND_REUSABLE\n  /* WIN_GAME\nENDIF\n*/ SET_TIMER(PLAYER0,TIMER0)\nLOSE_GAME")
    assert level.findings == []
    assert [(it.line, it.name, it.reusable) for it in level.commands] == [
        (4, "SET_TIMER", True),
        (5, "LOSE_GAME", False),
    ]


def test_a_string_keeps_its_commas_brackets_and_case(tmp_path):
    (said,) = loaded(tmp_path, 'QUICK_INFORMATION(1,"Grüß dich, (rem) Keeper")').commands
    assert values(said) == [1, "Grüß dich, (rem) Keeper"]


@pytest.mark.parametrize(
    ("written", "value", "warned"),
    [
        ("0x1f", 31, False),
        ("-7", -7, False),
        ("007", 7, False),
        ("010", 8, True),
        ("12gold", 12, True),
        ("09", 0, True),
    ],
)
def test_numbers_follow_c(tmp_path, written, value, warned):
    level = loaded(tmp_path, f"START_MONEY(PLAYER0,{written})")
    assert values(level.commands[0])[1] == value
    assert [it.code for it in level.findings] == ["odd-number"] * warned


def test_each_version_has_its_own_way_to_draw(tmp_path):
    (old,) = loaded(tmp_path, "START_MONEY(PLAYER0,RANDOM(3,5))").commands
    assert list(values(old)[1]) == [3, 4, 5]
    new = loaded(tmp_path, "START_MONEY(DRAWFROM(RED,BLUE),DRAWFROM(1,7~9))\nLEVEL_VERSION(1)").commands[0]
    assert values(new) == [Draw(("PLAYER0", "PLAYER1")), Draw((1, range(7, 10)))]


def test_conditions_compare_with_a_number_an_import_or_another_variable(tmp_path):
    level = loaded(tmp_path, "IF(RED,MONEY>=IMPORT(RED,CAMPAIGN_FLAG0))\nIF(RED,FLAG0 != BLUE,IMP)\nENDIF\nENDIF")
    assert values(level.commands[0]) == ["PLAYER0", "MONEY", ">=", Imported(), None]
    assert values(level.commands[1]) == ["PLAYER0", "FLAG0", "!=", "PLAYER1", "IMP"]


def test_a_refused_if_spills_its_body_and_its_endif_closes_the_outer_block(tmp_path):
    script = "IF(RED,MONEY>1)\nIF_ACTION_POINT(9,RED)\nWIN_GAME\nENDIF\nLOSE_GAME\nENDIF"
    level = loaded(tmp_path, script)
    assert [(it.name, it.under and it.under.line) for it in level.commands[1:]] == [
        ("WIN_GAME", 1),
        ("LOSE_GAME", None),
    ]
    assert [it.message for it in level.findings] == [
        "the map has no action point 9 (it has 1, 2). "
        "The game drops this IF, so its body joins the IF of line 1, and its ENDIF closes that."
    ]


def test_a_draw_loses_the_items_that_it_has_no_room_for(tmp_path):
    level = loaded(tmp_path, "LEVEL_VERSION(1)\nSET_FLAG(PLAYER0,FLAG0,DRAWFROM(1~3,5,6,7,8,9,10))")
    assert level.commands[-1].mentions("number") == [1, 2, 3, 5, 6, 7, 8, 9]
    assert [finding.code for finding in level.findings] == ["surplus-arguments"]
