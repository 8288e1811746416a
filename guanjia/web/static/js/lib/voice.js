// Dictation and reading aloud, through the browser's own speech API.
import { complain } from "./toasts.js";
import { locale, t } from "./words.js";

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;

export const canListen = Boolean(Recognition) && isSecureContext;
export const canSpeak = "speechSynthesis" in window;

/** Returns a function that stops it. What is heard is only typed: the user still sends it. */
export function listen(onHeard, onEnd) {
  const recognition = Object.assign(new Recognition(), { lang: locale(), interimResults: true, onend: onEnd });
  recognition.onresult = ({ results }) => onHeard(Array.from(results, ([best]) => best.transcript).join(""));
  recognition.onerror = ({ error }) => error !== "aborted" && complain({ message: cause(error) });
  recognition.start();
  return () => {
    recognition.onresult = null;
    recognition.abort();
  };
}

function cause(error) {
  if (error === "no-speech") return t("没有听到声音。", "Nothing was heard.");
  if (error === "network") return t("连不上浏览器的语音服务。", "The browser's speech service can't be reached.");
  return t("用不了麦克风，请检查浏览器的权限。", "The microphone can't be used. Check the browser's permission.");
}

export function speak(text) {
  const utterance = new SpeechSynthesisUtterance(text.replace(/[█-▏]|#\d+|^\s*- /gm, "").replaceAll(" · ", ", "));
  utterance.lang = /\p{Script=Han}/u.test(text) ? "zh-CN" : "en-GB";
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export const speakOrStop = (text) => (speechSynthesis.speaking ? speechSynthesis.cancel() : speak(text));
