// Texts in the page's language. Each is written in both, where it is used.
import { state } from "./state.js";

export const t = (zh, en) => (state.language === "zh" ? zh : en);
export const locale = () => t("zh-CN", "en-GB");

export const counted = (count, zh, one, several = `${one}s`) =>
  t(`${count} ${zh}`, `${count} ${count === 1 ? one : several}`);

export function duration(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (!hours) return t(`${rest}分钟`, `${rest} min`);
  return rest ? t(`${hours}小时${rest}分`, `${hours} h ${rest} min`) : t(`${hours}小时`, `${hours} h`);
}

export const hours = (minutes) => Math.round(minutes / 6) / 10;

export function money(amount) {
  const digits = Math.abs(amount).toLocaleString("en", { minimumFractionDigits: 2 });
  return `${amount < 0 ? "−" : ""}¥${digits}`;
}

const CATEGORIES = new Map(
  Object.entries({
    餐饮: "Food",
    交通: "Transport",
    购物: "Shopping",
    学习: "Study",
    住房: "Housing",
    娱乐: "Entertainment",
    医疗: "Health",
    通讯: "Phone",
    人情: "Gifts",
    其他: "Other",
    生活费: "Allowance",
    工资: "Wages",
    奖学金: "Scholarship",
    阅读: "Reading",
    运动: "Exercise",
  }),
);

export const category = (name) => t(name, CATEGORIES.get(name) ?? name);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
