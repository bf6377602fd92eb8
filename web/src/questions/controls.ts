/** The controls of the two kinds of question, and what each says back. */

import { html } from "../dom.ts";
import type { Tone } from "../work/entries.ts";
import { isNumber, judge, LONGEST_ANSWER, type NumericKey } from "./judge.ts";
import type { ChoiceKey } from "./key.ts";
import type { Entered, Recalled } from "./memory.ts";

export interface Reply {
  tone: Tone;
  lead: string;
  rest?: string | Element | null;
}

export interface Field {
  read(): Entered;
  write(saved: Recalled): void;
  /** The reply to what the student has entered. */
  check(): Reply;
}

export const NOT_A_NUMBER = "Type one number, in digits.";
const WITHIN = {
  rounding: "Rounding on the way can move the answer this far. With no rounding:",
  tolerance: "That is close enough. More exactly:",
};
const SAVED: Reply = { tone: "saved", lead: "Saved.", rest: "It will be marked when the answers are released." };

export function addNumberField(cell: Element, form: HTMLFormElement, key: NumericKey | null): Field {
  const request = cell.querySelector(".question-request");
  const input = html("input", {
    id: `${form.id}-answer`,
    type: "text",
    inputmode: "decimal",
    enterkeyhint: "go",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: LONGEST_ANSWER,
  });
  request?.setAttribute("id", `${form.id}-request`);
  input.setAttribute("aria-describedby", `${form.id}-request`);
  form.append(
    html("label", { for: input.id }, "Your answer"),
    html("span", { class: "question-field" }, signButton(input), input),
  );

  const check = (): Reply => {
    if (!key) return isNumber(input.value) ? SAVED : { tone: "nudge", lead: NOT_A_NUMBER };
    const verdict = judge(input.value, key);
    switch (verdict.kind) {
      case "right": {
        if (!verdict.within) return { tone: "right", lead: "Right." };
        const answer = cell.querySelector(".question-answer")?.lastChild?.textContent ?? "";
        return { tone: "right", lead: "Right.", rest: `${WITHIN[verdict.within]} ${answer.trim()}.` };
      }
      case "known": {
        const rest = cell.querySelectorAll(".question-why")[verdict.slip];
        return { tone: "wrong", lead: "Not quite.", rest };
      }
      case "too-few-digits":
        return { tone: "nudge", lead: "Right so far, but too few digits.", rest: request };
      case "too-rough":
        return { tone: "nudge", lead: "Too few digits to tell.", rest: request };
      case "last-digit":
        return { tone: "nudge", lead: "Very close.", rest: "Check how you rounded the last digit." };
      case "wrong":
        return { tone: "wrong", lead: "Not yet.", rest: "Try again, or open the working." };
      case "unreadable":
        return { tone: "nudge", lead: NOT_A_NUMBER };
    }
  };
  return {
    read: () => ({ text: input.value }),
    write({ text, option }) {
      if (option === undefined && text !== input.value) input.value = text;
    },
    check,
  };
}

/** The decimal keypad of an iPhone has no minus key. */
export function signButton(input: HTMLInputElement): HTMLButtonElement {
  const button = html("button", { type: "button", "aria-label": "Change sign" }, "±");
  button.addEventListener("click", () => {
    const unsigned = input.value.replace(/^\s*[-+−–—]?/, "");
    input.value = /^\s*[-−–—]/.test(input.value) ? unsigned : `−${unsigned}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  });
  return button;
}

export function addChoices(cell: Element, form: HTMLFormElement, key: ChoiceKey | null): Field {
  const list = cell.querySelector(".question-options ol");
  list?.setAttribute("role", "radiogroup");
  list?.setAttribute("aria-label", "Your answer");
  const radios = [...(list?.children ?? [])].map((item) => {
    const radio = html("input", { type: "radio", name: form.id });
    radio.setAttribute("form", form.id);
    item.setAttribute("role", "none");
    item.append(html("label", {}, radio, ...item.childNodes));
    return radio;
  });

  const letter = (index: number) => String.fromCharCode("A".charCodeAt(0) + index);
  const words = (index: number) => radios[index].parentElement?.textContent.trim() ?? "";
  const choice = () => radios.findIndex((radio) => radio.checked);

  const check = (): Reply => {
    const chosen = choice();
    if (chosen < 0) return { tone: "nudge", lead: "Choose an answer first." };
    if (!key) return SAVED;
    const rest = cell.querySelector(`.question-why[data-option="${String(chosen)}"]`);
    return chosen === key.right
      ? { tone: "right", lead: "Right.", rest }
      : { tone: "wrong", lead: "Not quite.", rest };
  };
  return {
    read: () => (choice() < 0 ? { text: "" } : { text: letter(choice()), option: words(choice()) }),
    write({ text, option, outdated }) {
      // After a change to the question, the letter may stand for another option.
      radios.forEach((radio, i) => (radio.checked = outdated ? words(i) === option : letter(i) === text));
    },
    check,
  };
}
