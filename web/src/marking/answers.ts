// A student's answers, judged afresh by the page's own judge. The tone in the file is not read.
import { judge, LONGEST_ANSWER, type Verdict } from "../questions/judge.ts";
import { LONGEST_WRITING } from "../questions/written.ts";
import type { Answer } from "../work/entries.ts";
import { answersTo, isAnswerTo } from "../work/marks.ts";
import type { Asked } from "./paper.ts";

export interface Marked {
  text: string;
  /** The words of a choice, which are the student's to edit like all the rest. */
  option?: string;
  mark: string;
  /** An answer in words, which the instructor marks. `question` is the fingerprint that it was given to. */
  written?: { question: string; outdated: boolean };
}

export const RIGHT = "Right";
export const NOT_ANSWERED = "Not answered";
export const TO_MARK = "Not marked yet";
const MARKS: Record<Verdict["kind"], string> = {
  right: RIGHT,
  known: "Wrong: a known slip",
  wrong: "Wrong",
  unreadable: "Not a number",
  "last-digit": "Wrong in the last digit",
  "too-few-digits": "Too few digits",
  "too-rough": "Too few digits",
};

export function markAnswers(questions: Asked[], saved: Answer[]): Marked[] {
  const found = answersTo(questions, saved);
  return questions.map((question, place) => {
    const answer = found[place];
    if (!answer?.text.trim()) return { text: "", mark: NOT_ANSWERED };
    if (question.written) {
      const written = { question: answer.fingerprint, outdated: !isAnswerTo(answer, question) };
      return { text: answer.text.trim().slice(0, LONGEST_WRITING), mark: TO_MARK, written };
    }
    const [text, option] = [answer.text, answer.option].map((each) => each?.slice(0, LONGEST_ANSWER));
    return { text: text ?? "", option, mark: markOf(answer, question) };
  });
}

function markOf(answer: Answer, question: Asked): string {
  const { key } = question;
  if (!isAnswerTo(answer, question)) return "Not marked: the question has changed";
  if (!key) return "Not marked: no key";
  if (answer.text.length > LONGEST_ANSWER) return MARKS.unreadable;
  if (!("right" in key)) return MARKS[judge(answer.text, key).kind];
  return answer.text === String.fromCharCode("A".charCodeAt(0) + key.right) ? RIGHT : MARKS.wrong;
}
