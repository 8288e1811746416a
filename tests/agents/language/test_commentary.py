import pytest
from scenes import writes


@pytest.mark.parametrize(
    "text",
    [
        *("今天学习效率很低", "早上背单词效果好", "早上坐地铁比公交快", "今天听课像听天书", "明天考试听天由命"),
        *("今天论文写得很顺", "今天刷题刷到怀疑人生", "明天工资到账", "奖学金下个月发", "明天超市打折"),
        *("下周要多运动", "这个月要省钱", "the lecture today is pointless", "rent goes up next month"),
        *("下周机票便宜", "明天夜班想想就难受", "这周靠泡面度日", "今天一直在写作业", "lab ran long today"),
        "I should study more this week",
    ],
)
def test_a_dated_comment_is_not_stored(text):
    assert writes(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("明天把论文改好", "明天开会得带电脑", "周五给员工发工资", "周五下午到货验收", "明天多买两本草稿纸"),
        *("周六超市买洗衣液", "明天早一点去图书馆占座"),
        *("明天复习图像处理", "提醒我明天超市打折", "明天超市打折去买洗衣液", "the exam is on Friday"),
        *("make sure the lab is open tomorrow", "be at the lab tomorrow at 3pm"),
    ],
)
def test_an_errand_in_like_words_is(text):
    assert [request.kind for request in writes(text)] == ["add_task"]
