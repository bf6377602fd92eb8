// The words for each verdict of lib/showing/workbench/checking.py.
import { NOT_A_NUMBER } from "../questions/controls.ts";

export const VERDICTS = {
  right: { tone: "right", words: "Right." },
  rounded: { tone: "right", words: "Right, as far as you rounded it." },
  cut: { tone: "right", words: "Right, though the last digit should round up." },
  carried: { tone: "right", words: "Right, allowing for rounding on the way." },
  follows: { tone: "nudge", words: "This follows from your values above." },
  rough: { tone: "nudge", words: "Too few digits to tell." },
  drifted: { tone: "nudge", words: "Rounding could move it this far, but so could a slip. Carry more digits." },
  unreadable: { tone: "nudge", words: NOT_A_NUMBER },
  close: { tone: "wrong", words: "Very close. Check how you rounded the last digit." },
  wrong: { tone: "wrong", words: "This differs." },
};

export type Kind = keyof typeof VERDICTS;
