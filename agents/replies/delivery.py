"""What a reply must admit when a reminder may not reach the user."""

from guanjia.core.reminders import Delivery
from guanjia.core.words import Words

_NO_ADDRESS = Words(
    "还没有设置推送，提醒只会在聊天或网页开着时显示。要发到手机或邮箱，请运行 guanjia remind add。",
    "Nothing is set up to deliver reminders, so they only show while the chat or the web page is open. "
    "To get them by phone or mail, run `guanjia remind add`.",
)
_NOT_RUNNING = Words(
    "现在没有程序在发送提醒：请开着聊天或 guanjia serve，或定时运行 guanjia remind。",
    "Nothing is sending reminders just now: keep the chat or `guanjia serve` open, or schedule `guanjia remind`.",
)


def delivery_warnings(delivery: Delivery) -> list[Words]:
    if not delivery.addresses:
        return [_NO_ADDRESS]
    return [] if delivery.running else [_NOT_RUNNING]
