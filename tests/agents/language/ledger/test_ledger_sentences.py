from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guanjia.agents.language.ledger.finding import find
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, Requests
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.ledger import Activity, LedgerContext
from guanjia.core.operations import RecordRef
from guanjia.core.records import Task

NOW = datetime.fromisoformat("2026-10-21T20:00:00+08:00")  # a Wednesday
AFTER_A_RECORD = Scene(NOW, records=[RecordRef(kind="transaction", id=1)], last_request=AddTransaction())


def gist(text: str) -> str:
    """Each request in a few words, with its day in brackets."""
    said = []
    for request in understand(text, Scene(NOW)):
        day = f"({request.when})" if getattr(request, "when", "") else ""
        if isinstance(request, AddTransaction):
            sign = {"expense": "-", "income": "+", "refund": "~"}[request.flow]
            amount = f"{Decimal(request.amount).normalize():f}" if request.amount else "?"
            said.append(f"{sign}{amount}{request.doubt or ''}{day}")
        elif isinstance(request, AddActivity):
            said.append(f"{request.pursuit}{request.minutes or '?'}{day}")
        elif request.kind != "remark":
            said.append(request.kind)
    return " ".join(said)


RECORDS = {
    "洗衣液见底了，补了一桶三十二": "-32",
    "下暴雨只能滴滴回学校 43块6 肉疼": "-43.6",
    "外包尾款到手1.8k": "+1800",
    "外卖送错了，商家退款24.8元": "~24.8",
    "和昨天一样，午饭15": "-15",
    "要下雨了买了把伞25": "-25",
    "旧书摊淘了本《国史大纲》 才25": "-25",
    "跑鞋买小了，店家把159退我了": "~159",
    "奶茶9块，明晚八点给我妈打电话": "-9 add_task",
    "规培的中午吃了68的日料，我吃的盖饭花了18": "-18",
    "Amy花了200做指甲，我花了30剪头": "-30",
    "北门吃了碗面15，我又买了杯奶茶12": "-15 -12",
    "午饭15，晚饭20，都是昨天的": "-15(昨天) -20(昨天)",
    "lunch 15 and dinner 22, both yesterday": "-15(yesterday) -22(yesterday)",
    "昨天熬夜了，早上买了杯咖啡18": "-18",
    "昨天买的耳机今天退了，退了199": "~199(今天)",
    "今天才想起来昨天午饭花了18": "-18(昨天)",
    "昨天，不对，前天打车花了30": "-30(前天)",
    "补一下周日的，火锅88": "-88(周日)",
    "上周六唱歌花了60，周日看电影45": "-60(上周六) -45(周日)",
    "一杯奶茶18，我买了两杯": "-36",
    "退了一张火车票，扣了10块手续费，退回来146": "~146",
    "听着播客跑了40分钟": "运动40",
    "沿着珠江骑行50分钟": "运动50",
    "午饭12.5": "-12.5",
    "早饭5块午饭12块5晚饭15": "-5 -12.5 -15",
    "花了20买奶茶花了30打车": "-20 -30",
    "今天午飯花了３２元": "-32(今天)",
    "美团外卖26.5元": "-26.5",
    "给饭卡充值100": "-100",
    "刚下单了个鼠标，79包邮": "-79",
    "能帮我记一下午饭20吗": "-20",
    "买了3杯奶茶，每杯15": "-45",
    "奶茶15×3": "-45",
    "两杯咖啡一共36": "-36",
    "四个人吃火锅320，AA": "-80",
    "我和室友点外卖，一共60，一人一半": "-30",
    "买了双鞋，原价399，折后299": "-299",
    "看病花了两百多，准确说是236": "-236",
    "午饭20元，晚饭30元，一共50": "-20 -30",
    "午饭25，不对，是28": "-28",
    "昨天午饭20，晚饭30，今天早饭5": "-20(昨天) -30(昨天) -5(今天)",
    "买了下周五回家的火车票，230": "-230",
    "交了10月电费80": "-80",
    "请室友吃饭花了80": "-80",
    "奶奶给了200块零花钱": "+200",
    "奖学金一万二到账啦": "+12000",
    "给妹妹发了个红包200": "-200",
    "外套退了，退回199": "~199",
    "借给室友200": "-200loan",
    "提现100": "-100transfer",
    "买游戏花了20美元": "-?foreign",
    "午饭三十多块": "-?rough",
    "买了杯奶茶": "-?",
    "spent 20 on lunch and 15 on a taxi": "-20 -15",
    "dinner was 120, split 4 ways": "-30",
    "3 coffees at 15 each": "-45",
    "taxi to school 20": "-20",
    "mom sent me 500": "+500",
    "背了20分钟单词跑了30分钟步": "学习20 运动30",
    "学了两小时高数和一小时英语": "学习120 学习60",
    "跑了5公里，用了28分钟": "运动28",
    "从2点学到5点": "学习180",
    "从2点学到5点，中间休息了半小时": "学习150",
    "studied calculus from 2pm to 5pm, with a 30 minute break": "学习150",
    "下午两点到四点复习线代": "学习120",
    "读《活着》读了1小时20分钟": "阅读80",
    "昨晚十点到十二点看书": "阅读120(昨晚十点到十二点)",
    "学了3个小时，其中高数2小时，英语1小时": "学习120 学习60",
    "学了3个小时，其中高数2小时": "学习180",
    "我爸给我发了个200的红包": "+200",
    "周一跑步30分钟": "运动30(周一)",
    "游泳1小时，花了30": "运动60 -30",
    "今天跑步了": "运动?(今天)",
    "ran 5k in 28 minutes": "运动28",
    "午饭20，好贵啊": "-20",
    "明天交作业，午饭20": "add_task -20",
    "晚上和同学聚餐，火锅花了80": "-80",
    "午饭15，下午两点开组会": "-15 add_task",
    "修鞋师傅收了我15": "-15",
    "给我记个账 咖啡22": "-22",
    "不想排队点了外卖24": "-24",
    "说好跑十分钟 结果跑了半小时": "运动30",
    "手机没电了租充电宝花了6块": "-6",
    "电费60已经缴了": "-60",
    "机票退了 到账420": "~420",
    "晚饭16快": "-16",
    "刚健完身 50min": "运动50",
    "和研友一起学了3小时": "学习180",
    "早饭6块，还买了杯咖啡": "-6 -?",
    "去超市买了牛奶，面包，一共35": "-35",
    "这顿冒菜居然吃了我26块5": "-26.5",
    "早上啃了个烧饼四块钱 帮我记一哈": "-4",
    "昨天的馄饨十块，今天的凉面九块，都没记呢，帮我记上": "-10(昨天) -9(今天)",
    "等了半年终于把相机买了，花了两千": "-2000",
    "六点到七点二十一直在背单词": "学习80",
    "纠结好久还是把那个键盘买了 349": "-349",
    "烧烤88 钱包在哭泣": "-88",
    "搭地铁用咗5蚊": "-5",
    "618买的耳机 299": "-299",
    "去学校坐公交2元": "-2",
    "打印成绩单花了一块": "-1",
    "烤肠5 完了又跑了20分钟": "-5 运动20",
    "今天交了40社团费，周六还要交50班费": "-40(今天) add_task",
    "外卖28，加上配送费一共31": "-31",
    "退了火车票，扣了20手续费，退回160": "~160",
    "闲鱼收了个显示器 300": "-300",
    "把旧手机出了，到手600": "+600",
    "帮老师整理数据，给了300劳务费": "+300",
    "外卖洒了，商家赔了10块": "~10",
    "学了25分钟×4个番茄钟": "学习100",
    "在机房做了两小时渲染": "学习120",
    "跟着视频跳操20min": "运动20",
    "吃了个10寸披萨59": "-59",
    "买了iPhone15的壳29": "-29",
    "买了年卡，一年365": "-365",
    "报了12月的六级，36块": "-36",
    "兼职4小时80块": "+80",
    "看病花了230，医保报了150": "-230 +150",
    "早饭没吃，午饭14，晚饭室友请的": "-14",
    "高数作业写了俩小时还没写完": "学习120",
    "学了两三个小时吧": "学习?",
    "read 30 pages in 40 minutes": "阅读40",
    "it would've cost 40 by taxi so I took the bus for 2": "-2",
    "买了12孔陶笛80": "-80",
    "十点半到十一点四十五一直在复习": "学习75",
    "高等代数 复习1.5h": "学习90",
    "学了1小时20": "学习80",
    "studied 1h30": "学习90",
    "复习电影史两小时": "学习120",
    "两点开始看书，四点结束": "unsure",
    "花了20到30块吧": "-?rough",
    "午饭12+3": "-15",
    "两杯奶茶各15": "-30",
    "午饭晚饭各花了15": "unsure",
    "花95充了100话费": "-95",
    "bought AirPods Pro 2 for 1500": "-1500",
    "lunch 20 and remind me to call mom tomorrow": "-20 add_task",
    "五角场吃饭花了80": "-80",
    "10月17日和同学看展，我的票45": "-45(10月17日)",
    "台灯老板要价60，我砍到40买下来了": "-40",
    "跳绳20分钟 腿不是自己的了": "运动20",
    "买了4卷胶带，每卷3块": "-12",
    "瑜伽垫卖掉了，到手30": "+30",
    "先交了300定金": "-300",
    "爬香山用了2小时": "运动120",
    "滑了两小时雪": "运动120",
    "拉丁语学了一小时": "学习60",
    "旧教材出了30块": "+30",
    "台灯出了30": "unsure",
    "打印计划表花了两块": "-2",
    "从学长那收了个二手键盘，给了他80": "-80",
    "跑步30分钟 没跑成": "unsure",
    "去家教的地铁4块": "-4",
    "退货运费12": "-12",
    "兼职送外卖80": "+80",
    "卖教材30": "+30",
    "做了一小时不定积分的题": "学习60",
    "吃了碗不辣的米线13": "-13",
    "买了每日坚果39": "-39",
    "跟班里几个人唱歌，我那份45": "-45",
    "吃烧烤，账单是200，四个人平分，我出了50": "-50",
    "网费总共120，室友先垫的，我把自己那30转给他了": "-30",
    "啃了两小时运动心理学": "学习120",
    "游泳学了一小时": "运动60",
    "蹬了半拉小时单车": "运动30",
    "练了好久瑜伽，给我记上": "运动?",
    "晚饭20，超预算了": "-20",
    "背完单词跑了半小时": "运动30",
    "看完小说看了两小时": "阅读120",
    "做完数学卷子用了一小时": "学习60",
    "咖啡15，看展，我付了60": "-15 -60",
    "1.5斤樱桃每斤30": "-45",
    "买了半斤卤味，一斤40": "-20",
    "午饭十块零五毛": "-10.5",
    "午饭15含饮料3块": "-15",
    "午饭15。5": "unsure",
    "预算100，最后花了86": "-86",
    "记一下，刚喝了杯拿铁": "-?",
    "记一下，周五交报告": "add_task",
    "记一下今天花了几十块": "-?rough(今天)",
    "帮我记一下 猫砂 45": "unsure",
    "前天的打车费今天补记 23": "-23(前天)",
    "橡皮五角": "-0.5",
    "买了24孔口琴花了80": "-80",
    "买了4开素描纸，花了12": "-12",
    "吃了两块炸鸡18": "-18",
    "买了20块的水果又花了15": "-20 -15",
    "交了100班费，午饭15": "-100 -15",
    "考研资料转手了，到手80": "+80",
    "聚餐一共400，班长先付的，我转了他50": "-50",
    "蛋糕168，我们四个人分": "-42",
    "吃饭200，我付了一半": "-100",
    "室友生日，给她买了蛋糕128": "-128",
    "美宜佳买了瓶水3块": "-3",
    "冒雨跑了20分钟": "运动20",
    "被同学拽去游泳40分钟": "运动40",
    "上午学了2小时，下午3小时": "学习120 学习180",
    "室友都睡了，我看了半小时书": "阅读30",
    "学了3小时，中间休息了半小时": "学习180",
    "记账：\n1. 午饭15\n2. 奶茶12": "-15 -12",
}


@pytest.mark.parametrize(("text", "expected"), RECORDS.items())
def test_what_happened_is_recorded(text: str, expected: str) -> None:
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("明天要交100班费", "周五交100班费", "班费50，明天交", "周五跑步30分钟", "晚上9点跑步30分钟"),
        *("每天背单词30分钟", "11.15 完成网上报名缴费", "I need to pay 100 for the class fee tomorrow"),
    ],
)
def test_what_is_still_to_come_is_a_task(text: str) -> None:
    assert gist(text) == "add_task"


@pytest.mark.parametrize(
    "text",
    [
        *("这双鞋要500块", "奶茶居然20一杯", "只剩50块了", "报名费是30元", "学费一年5000", "买电脑预算5000"),
        *("室友买了个键盘，花了300", "室友请我吃饭花了80", "小王今天跑了一小时", "my roommate spent 300 on shoes"),
        *(
            "打车30贵吗",
            "午饭45，贵不贵",
            "如果打车，要30块",
            "还没交100班费",
            "打算学两小时",
            "I'd like to run 30 min",
        ),
        *("帮我把8小时的PPT分4天做完", "有个大作业，大概15个小时的工作量", "这些都要学：1.供给 2.需求 3.弹性"),
        *("老师通知\n周五前准备好：\n1. 班费50\n2. 照片两张", "Problem Set 4", "奶茶18，买三杯多少钱"),
        *("考了90分", "302教室上课", "六级520", "看完第3章", "咖啡2杯", "午饭12点", "iPhone 15", "这个月花了2000了"),
        *(
            "打了两小时游戏",
            "学完高数打了两小时游戏",
            "看了一小时篮球比赛",
            "听力考试30分钟",
            "实验报告推迟2小时",
            "去掉英语作文的截止日期",
        ),
    ],
)
def test_a_figure_that_is_no_record_writes_none(text: str) -> None:
    assert not [part for part in find(text, Scene(NOW)) or [] if isinstance(part, Requests)]


@pytest.mark.parametrize(
    "text",
    [
        *("帮我充30话费", "给我发个5块的红包", "找一下42块的外卖", "陪我学半小时", "give me a 10 minute workout"),
        *("刚才的咖啡18记上了吗", "那顿火锅90我记过了", "我跑了20分钟对不对", "谁花200买这个"),
        *("答应自己背一小时单词的", "假装学了三小时", "申请了退款66", "等发了奖学金就买那个900的键盘"),
        *("萌萌今天学了八个小时", "护士长请大家喝奶茶花了200", "充了50话费送了10块"),
        *("免费领了杯25块的咖啡", "中了一张50元代金券", "把200块转给我"),
        *("赵磊今天跑了一小时", "队友氪了328", "Anna spent 40 on dinner", "同桌太卷了 今天学了9小时"),
        *("烤肉180 我爸买的单", "晚饭40 逗你的", "车票都600了", "跑步20分钟真的很难", "rent went up to 1800"),
        *("讲座门票300 抢不到", "来个20分钟的番茄钟", "走路到食堂10分钟", "skipped my 20 minute run"),
        *("这个月吃饭都花了900了", "打车40 地铁5块 坐哪个", "英语课拖堂10分钟", "忘了是花了20还是30"),
        *("别记啊，我随便说说，咖啡30", "don't log this, but lunch was 30", "举个例子，打车花了20"),
        *("买书50，后来退了", "199的耳机到了", "发了300块", "练了两小时空竹", "我们食堂一份黄焖鸡16"),
        *("食堂的饭从10块涨到12了", "一杯奶茶15，一个月就是450", "每天地铁来回8块"),
        *("比昨天多学了半小时", "这三天一共学了10小时", "网课一节45分钟"),
        *("机票1200，再等等", "新出的耳机1999", "退款89还在处理", "班里买了200块的零食", "saw a jacket for 400"),
        *("子涵买了杯咖啡30", "阿杰在图书馆学了5个小时", "雨桐打车30", "老三又氪了328", "诗涵昨天游泳一小时"),
        *("帮人代取快递，5块到手", "矿泉水2块买了5瓶", "lunch was on Jake, 40"),
        *("催房东退300", "带20块钱去打印", "买个30块左右的台灯", "一等奖学金8000 我没评上"),
        *("学了两小时高数就好了", "买了不就得花300"),
        *("预算800 想买个显示器", "这个月社团活动预算600", "my budget is 400, which mouse should i get"),
    ],
)
def test_words_that_the_rules_cannot_explain_hold_a_record_back(text: str) -> None:
    assert {request.kind for request in understand(text, Scene(NOW))} <= {"unsure", "remark", "ask_ledger"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("打了个车，17块没了，肉疼", "打了个车"),
        ("奶茶本来21块，用完红包只付了12块", "奶茶"),
        ("计划背一小时单词，实际背了25分钟", "背单词"),
        ("话费欠了20，充了50", "话费"),
        ("外卖28，加上配送费一共31", "外卖"),
        ("在自习室待了三个小时，主要看的宏观", "宏观"),
        ("复习了90分钟，内容是细胞呼吸", "细胞呼吸"),
    ],
)
def test_a_record_is_named_by_the_clause_that_says_what_it_was(text: str, name: str) -> None:
    record = next(each for each in understand(text, Scene(NOW)) if each.kind != "remark")
    assert isinstance(record, AddTransaction | AddActivity)
    assert (record.note if isinstance(record, AddTransaction) else record.subject) == name


ORDERS = {
    "啊不对 加了个蛋 是8块5": {"amount": "8.5"},
    "那笔是昨天的，日期改成昨天": {"target": {"of": "transaction"}, "when": "昨天"},
    "删除打车那笔记录": {"target": {"of": "transaction", "words": "打车"}},
    "少记了，实际花了16": {"number": "16"},
    "其实只付了20": {"number": "20"},
    "用了券，实际14": {"number": "14"},
    "看了下账单是19.5": {"number": "19.5"},
    "加上饮料一共22": {"number": "22"},
    "后面那个是15": {"target": {"place": -1}, "number": "15"},
    "不对，是昨天的": {"when": "昨天"},
    "其实花了40": {"number": "40"},
    "是28不是18": {"target": {"amount": "18"}, "number": "28"},
    "午饭记成了12，其实是21": {"target": {"words": "午饭", "amount": "12"}, "number": "21"},
    "把昨天的打车改成25块": {"target": {"words": "打车", "when": "昨天"}, "amount": "25"},
    "第二笔改成30": {"target": {"of": "transaction", "place": 2, "when": "今天"}, "number": "30"},
    "这个不算餐饮，算人情": {"category": "人情"},
    "不对，是昨天，而且是35": {"when": "昨天", "number": "35"},
    "打车是昨天的": {"target": {"words": "打车"}, "when": "昨天"},
    "这笔是交通费": {"target": {"of": "transaction"}, "category": "交通"},
    "分类改成宠物": {"category": "宠物"},
    "那笔是收入不是支出": {"target": {"of": "transaction"}, "flow": "income"},
    "备注改成和小王聚餐": {"note": "和小王聚餐"},
    "多记了10分钟": {"minutes": 10, "step": -1},
    "change lunch to 28": {"target": {"words": "lunch"}, "number": "28"},
    "不对不对 顶多40分钟": {"minutes": 40},
    "哎哟搞错了，是135": {"number": "135"},
    "记岔了 32块": {"amount": "32"},
    "说少了 有50分钟": {"minutes": 50},
    "算到交通费里": {"category": "交通"},
    "11月预算1600": {"amount": "1600", "when": "11月"},
    "预算不够用 提到1800吧": {"amount": "1800"},
    "娱乐每个月限200": {"category": "娱乐", "amount": "200", "standing": True},
    "上一笔删掉": {"target": {"of": "transaction", "recent": True}},
    "以后瑞幸都算学习": {"words": "瑞幸", "category": "学习"},
    "吃饭每月最多花600": {"category": "餐饮", "amount": "600", "standing": True},
    "下个月预算1800": {"amount": "1800", "when": "下个月"},
    "删掉餐饮预算": {"category": "餐饮", "remove": True},
    "set my monthly budget to 1500": {"amount": "1500", "standing": True},
}


@pytest.mark.parametrize(("text", "fields"), ORDERS.items())
def test_corrections_and_budgets_are_read_whole(text: str, fields: dict[str, object]) -> None:
    assert [request.model_dump(exclude_defaults=True) for request in understand(text, AFTER_A_RECORD)] == [fields]


@pytest.mark.parametrize("text", ["别删", "今天是周三", "这个算什么分类", "删除任务3", "要是改成35呢", "算了"])
def test_other_words_after_a_record_leave_it_alone(text: str) -> None:
    assert find(text, AFTER_A_RECORD) is None


@pytest.mark.parametrize("text", ["看了下微信，还有300", "看了下账单，一共2000", "其实跑了20", "太穷了，只有100"])
def test_a_figure_of_something_else_corrects_nothing(text: str) -> None:
    assert all(request.kind != "edit_record" for request in understand(text, AFTER_A_RECORD))


@pytest.mark.parametrize("text", ["等等 还有晚饭22", "其实还买了杯奶茶 22", "sorry, also spent 22 on snacks"])
def test_one_more_record_is_no_correction_of_the_last(text: str) -> None:
    (request,) = understand(text, AFTER_A_RECORD)
    assert isinstance(request, AddTransaction)
    assert request.amount == "22"


def test_an_unlisted_pursuit_is_what_it_was_before() -> None:
    earlier = Activity(id=1, minutes=30, kind="运动", date=NOW.date(), subject="抖空竹", created_at=NOW)
    (request,) = understand("抖空竹20分钟", Scene(NOW, ledger=LedgerContext(activities=[earlier])))
    assert request == AddActivity(minutes=20, pursuit="运动", subject="抖空竹")
    assert not gist("抖空竹20分钟")


FRAGMENTS = [
    *("午饭", "花了", "20", "3.5", "块", "两", "×", "，", " ", "不是", "改成", "昨天", "跑步", "30分钟", "2点到4点"),
    *(
        "AA",
        "0人",
        "每杯",
        "删掉",
        "那笔",
        "预算",
        "《",
        "》",
        "¤",
        "§",
        "\n",
        "周五",
        "少记了",
        "lunch",
        "for",
        "第零笔",
    ),
]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=9))
def test_any_jumble_is_read_with_sums_that_are_numbers(fragments: list[str]) -> None:
    for part in find("".join(fragments), AFTER_A_RECORD) or []:
        if isinstance(part, AddTransaction) and part.amount:
            assert Decimal(part.amount).is_finite()


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "记录运动：跳绳，20分钟": "运动20",
        "记录阅读：经济学原理，1小时": "阅读60",
        "支出记录：昨天午饭，25元": "-25(昨天)",
        "记录收入：旧书，30元": "+30",
        "记录收入：旧书30元，旧台灯20元": "+30 unsure",
        "收入：兼职200，午饭15": "+200 -15",
        "新增一笔支出，金额是35元": "-35",
        "记录一下午饭20，这个月花了多少": "-20 ask_ledger",
    }.items(),
)
def test_a_record_may_be_filled_in_like_a_form(text: str, expected: str) -> None:
    assert gist(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "盖饭26减了5块": "-?",
        "盖饭花了26，减了5块": "-26",
        "盖饭26，减了5块，实付21": "-21",
        "水果60，我要了四分之一，15": "-?",
        "打车30，其中10块是替同学付的，晚饭20": "-? -20",
        "晚饭 2 5": "-?",
        "午饭15，晚饭，20": "-15 -20",
    }.items(),
)
def test_a_sum_that_the_next_words_leave_open_is_asked_for(text: str, expected: str) -> None:
    assert gist(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "看话剧，票价80元，已付": "-80",
        "看话剧，票价80元": "",
        "读三毛的书读了半小时": "阅读30",
        "打印花了三毛": "-0.3",
        "冲浪冲了一小时": "运动60",
        "论文被导师退了": "",
        "鞋退了": "~?",
    }.items(),
)
def test_words_that_only_look_like_money(text: str, expected: str) -> None:
    assert gist(text) == expected


@pytest.mark.parametrize("text", ["昨天跑步跑累了，把周报改到周六", "3搞定了，不对，是4"])
def test_a_change_to_a_task_corrects_no_record(text: str) -> None:
    scene = Scene(NOW, [Task(id=3, title="写周报", created_at=NOW)])
    assert "edit_record" not in [request.kind for request in understand(text, scene)]
