import pytest
from scenes import tasks

from guanjia.agents.language.matching import Fit, best_matches, matches_among, search_terms


@pytest.mark.parametrize(
    ("words", "title", "fit"),
    [
        ("取快递", "取快递", Fit.EXACT),
        ("数据库复习", "复习数据库", Fit.EXACT),
        ("计网", "计算机网络实验", Fit.FULL),
        ("马原论文", "写马克思主义基本原理论文", Fit.FULL),
        ("os作业", "交操作系统作业", Fit.FULL),
        ("程式作业", "寫程式作業", Fit.FULL),
        ("第3章", "复习第三章", Fit.FULL),
        ("chem labs", "Chemistry lab report", Fit.FULL),
        ("破简历", "改简历", Fit.LOOSE),
        ("课程论文的摘要", "写课程论文", Fit.NEAR),
        ("高数第四章", "复习高数第三章", Fit.NEAR),
        ("英语作文", "英语作业", Fit.NEAR),
        ("物理实验报告", "化学实验报告", Fit.NONE),
        ("高数", "二叉树的高度与叶结点数", Fit.NONE),
        ("日语作业", "交德语作业", Fit.NONE),
    ],
)
def test_how_well_words_name_a_title(words, title, fit):
    assert max((match.fit for match in best_matches(words, tasks(title))), default=Fit.NONE) == fit


@pytest.mark.parametrize(
    ("words", "titles", "chosen"),
    [
        ("作业写", ["写英语作业", "交数学作业"], [1, 2]),
        ("实验报告", ["实验报告", "物理实验报告"], [1]),
        ("书还", ["买参考书", "还图书馆的书"], [2]),
        ("论文交", ["写论文", "交论文"], [2]),
    ],
)
def test_only_a_telling_difference_breaks_a_tie(words, titles, chosen):
    assert [match.task.id for match in best_matches(words, tasks(*titles))] == chosen


def test_the_wanted_status_breaks_a_tie():
    both = tasks("背单词", status="done") + tasks("背单词", first_id=2)
    assert [match.task.id for match in best_matches("背单词", both, "done")] == [1]
    assert [match.task.id for match in best_matches("背单词", both, "pending")] == [2]


def test_a_set_takes_every_title_that_holds_the_words():
    found = matches_among("计网", tasks("计算机网络实验", "计网作业", "计算机组成"))
    assert [task.id for task in found] == [1, 2]


def test_search_terms_reach_a_title_that_shares_no_character():
    assert "操作系统" in search_terms("os那个做完了")
    assert "os" in search_terms("操作系统做完了")
