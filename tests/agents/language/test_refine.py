import pytest
from scenes import NOW

from guanjia.agents.language import refine
from guanjia.agents.language.tagger import tag

# For each rule: a text where it applies, the words that it recasts, their new sense, and a near miss.
EXAMPLES = {
    "priority_inside_a_name": ("整理重要邮件", "重要", "word", "紧急交报告"),
    "free_time_not_priority": ("正好有空", "有空", "word", "有空去取快递"),
    "number_inside_a_name": ("整理3号样品", "3号", "word", "改到3号下午"),
    "counted_day_inside_a_name": ("看第二天的内容", "第二天", "word", "第二天交报告"),
    "repeat_inside_a_name": ("整理每日打卡表", "每日", "word", "坚持每日打卡"),
    "favour_for_someone": ("明天帮学姐占座", "帮", "verb", "请老师查收"),
    "starting_day": ("打明天起早起", "打", "from", "明天打球"),
    "tag_question_ends_a_clause": ("没改好不敢发", "好不", "negator", "改到周五好不"),
    "field_inside_a_name": ("算重要性水平", "重要性", "word", "重要性改成高"),
    "agreed_or_booked": ("场地约好了", "约好了", "over", "跟他约好了周五见"),
    "place_inside_a_name": ("第二个实验", "第二个", "word", "第二个做完了"),
    "period_inside_a_name": ("交十月份报告", "十月份", "word", "元旦回家"),
    "plan_inside_a_name": ("周日写下周计划", "下周", "word", "看下周计划"),
    "hour_inside_a_name": ("明天练两点透视", "两点", "word", "明天开会两点到"),
    "result_not_link": ("写完了", "完了", "result", "写作业，完了去跑步"),
    "link_needs_a_pause": ("看最后一章", "最后", "word", "先写，最后交"),
    "have_not_link": ("我还有啥", "还有", "have", "交作业，还有交电费"),
    "recollection": ("我记得有课", "记得", "hedge", "记得带伞"),
    "former_date": ("从周三改到周五", "周三", "former", "从周三开始"),
    "shift_by_a_length": ("作业晚两天", "晚", "later", "太晚了"),
    "recalling_aloud": ("八点来着要开会", "来着", "filler", "几点来着"),
    "command_inside_a_name": ("债权人撤销权", "撤销", "word", "作业删除"),
    "action_inside_a_name": ("修改操作系统错题", "操作", "word", "取消那个操作吧"),
    "notice_as_a_thing": ("发通知", "通知", "noun", "通知：开会"),
    "latin_inside_chinese": ("做a卷", "a", "text", "write a report"),
    "verbs_as_one_word": ("拼贴画", "贴", "word", "去取"),
    "told_by_no_one": ("邮件发了", "发了", "over", "老师发了作业"),
    "part_of_day_inside_a_name": ("练习晚间护理", "晚间", "word", "晚间去跑步"),
    "english_past_tense": ("I ordered it", "ordered", "did", "buy seed"),
    "lone_except": ("做乘除", "除", "text", "除高数外"),
    "bare_no": ("不，是后天", "不", "correction", "不去"),
    "mistake_in_the_work": ("报告写错了", "写错了", "negator", "写错了，是周四"),
    "person_by_name": ("王浩明天面试", "王浩", "someone", "马原明天考"),
    "particle_inside_a_name": ("画撒哈拉", "撒", "text", "做完了哈，好累"),
    "grammar_inside_a_word": ("萨就罕", "就", "text", "萨不罕"),
}


def recast_by(rule, text):
    tokens = tag(text, NOW)
    found = (rule(tokens.at(index - 1), token, tokens.at(index + 1)) for index, token in enumerate(tokens))
    return [token for token in found if token]


@pytest.mark.parametrize("rule", refine.RULES, ids=lambda rule: rule.__name__)
def test_each_rule_applies_to_its_example_and_not_to_its_near_miss(rule):
    text, words, sense, near_miss = EXAMPLES[rule.__name__]
    token = recast_by(rule, text)[0]
    assert (token.text, token.has(sense)) == (words, True)
    assert recast_by(rule, near_miss) == []


@pytest.mark.parametrize(
    ("text", "sense"),
    [("周四要交的作业", "dated"), ("周四那个", "dated"), ("周四交作业", "time"), ("改成周四的", "time")],
)
def test_a_date_either_picks_a_task_out_or_says_when(text, sense):
    day = next(token for token in refine.refine(tag(text, NOW)) if token.text == "周四")
    assert list(day.senses) == [sense]
