// The page's shared state. Any change draws the whole page again, and Preact touches only what differs.
const KEPT = { language: "zh", theme: "auto", speaks: false, conversation: null, calendar: "week" };

function kept() {
  try {
    return { ...KEPT, ...JSON.parse(localStorage.getItem("guanjia")) };
  } catch {
    return KEPT; // storage can be switched off
  }
}

export const state = {
  ...kept(),
  me: null,
  view: "chat",
  edition: 0, // goes up whenever records may have changed, so that views load them again
  conversations: [],
  conversationCount: 0,
  turns: null,
  hasEarlier: false,
  proposal: null,
  sending: {}, // by conversation: the message on its way
  draft: "",
  toasts: [],
  dialog: null,
  isMenuOpen: false,
};

let listener = () => {};
export const onChange = (draw) => (listener = draw);

export function update(changes) {
  Object.assign(state, changes);
  if (Object.keys(changes).some((name) => name in KEPT)) keep();
  listener();
}

function keep() {
  try {
    localStorage.setItem("guanjia", JSON.stringify(state, Object.keys(KEPT)));
  } catch {
    // The choices then last until the page is closed.
  }
}

export const recordsChanged = () => update({ edition: state.edition + 1 });

export function go(view) {
  location.hash = view;
  update({ view, isMenuOpen: false });
}

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).reduce((id, part) => id + part.toString(36), "");
