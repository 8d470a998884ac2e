// The one menu that opens over the board, beside whatever was pressed.

const MARGIN_PX = 8;
const CLOSE = '<button type="button" class="close quiet" aria-label="Close">✕</button>';
const DIGITS = "1234567890";

export const menu = document.body.appendChild(document.createElement("dialog"));
menu.id = "menu";
menu.tabIndex = -1;

/** @type {DOMRect | null} */
let anchor = null;

/** The field that typing goes to. */
export function field() {
  const focused = document.activeElement;
  const isOne = focused instanceof HTMLInputElement && focused.type === "text" && menu.contains(focused);
  return isOne ? focused : /** @type {HTMLInputElement | null} */ (menu.querySelector("input:not([type])"));
}

function giveDigits() {
  const items = /** @type {NodeListOf<HTMLElement>} */ (menu.querySelectorAll(".items button"));
  [...items].slice(0, DIGITS.length).forEach((item, place) => {
    item.dataset.key = DIGITS[place];
    const cap = item.appendChild(document.createElement("kbd"));
    cap.textContent = DIGITS[place];
    cap.setAttribute("aria-hidden", "true");
  });
}

/** On a tablet or a phone, the style sheet puts it at the player's own edge instead. */
function place() {
  const { offsetWidth: width, offsetHeight: height } = menu;
  let [left, top] = [(innerWidth - width) / 3, (innerHeight - height) / 3];
  if (anchor) {
    const fitsRight = anchor.right + width + 2 * MARGIN_PX < innerWidth;
    [left, top] = [fitsRight ? anchor.right + MARGIN_PX : anchor.left - width - MARGIN_PX, anchor.top];
  }
  menu.style.setProperty("--left", `${Math.max(MARGIN_PX, left)}px`);
  menu.style.setProperty("--top", `${Math.max(MARGIN_PX, Math.min(top, innerHeight - height - MARGIN_PX))}px`);
}

/** @param {DOMRect | null} beside */
export function pointAt(beside) {
  anchor = beside;
}

/**
 * @param {string} html
 * @param {boolean} isQuestion It follows from the open menu, so keeps its addresses and its way up.
 */
export function show(html, isQuestion = false) {
  const holder = isQuestion && menu.firstElementChild ? menu.firstElementChild : menu;
  holder.innerHTML = html;
  menu.querySelector(".problems")?.remove();
  if (holder === menu) menu.insertAdjacentHTML("beforeend", CLOSE);
  menu.setAttribute("aria-label", menu.querySelector("h2")?.textContent ?? "Menu");
  giveDigits();
  if (!menu.open) menu.showModal();
  place();
  (field() ?? menu).focus();
}

/** A seat's secrets must not linger in the page. */
export function close() {
  menu.close();
  menu.replaceChildren();
}

/** @param {string} message */
export function complain(message) {
  const box = menu.open ? menu.querySelector(".problems") ?? menu.appendChild(document.createElement("p")) : null;
  if (!box) return /** @type {any} */ (window).toast(message); // from forms.js
  box.className = "notice violation problems";
  box.setAttribute("role", "alert");
  box.textContent = message[0].toUpperCase() + message.slice(1);
  place();
}

menu.addEventListener("cancel", close);
menu.addEventListener("click", (event) => {
  const { target } = event;
  // A double click's second half lands on the backdrop.
  const isOutside = target === menu && event.detail < 2;
  if (isOutside || (target instanceof Element && target.closest(".close, [data-close]"))) close();
});
