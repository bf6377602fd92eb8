// Mark one file. The code runs in a sandbox, and what it returns is judged in another Python.
import type { Verdict } from "../lab/types.ts";
import { type Lib, LoadFailure } from "../python/lib.ts";
import { readWork, Refusal, type SavedWork } from "../work/file.ts";
import { type Marked, markAnswers } from "./answers.ts";
import type { Exercise, Paper } from "./paper.ts";
import type { Sender } from "./platforms.ts";
import { type Kit, Sandbox } from "./sandbox.ts";

export const LONGEST_CODE = 100_000;
const LONGEST_NAME = 200;
const LONGEST_REPORT = 3_000_000;
const MARK = "lib.showing.exercises.marking.mark";
const NO_PYTHON = "Python didn't start, so this file isn't marked. Press Mark again.";

export interface Tried {
  code: string;
  verdict: Verdict;
}

export interface Row {
  file: string;
  student: string;
  studentId?: string;
  /** Who the learning platform says that it is from. */
  sender?: Sender;
  saved: string;
  /** Why the file wasn't marked. It then has no lessons. */
  problem?: string;
  /** In the order of the papers. */
  lessons: { exercises: Tried[]; answers: Marked[] }[];
}

function own(status: Verdict["status"], title: string, advice = ""): Verdict {
  return { status, title, advice, facts: [], line: null };
}

const NOT_STARTED = own("unfinished", "Not started");
const TOO_LONG = own("error", "Too long", `The code has over ${LONGEST_CODE} characters.`);
const STOPPED = own("error", "Stopped", "The code ran too long, or broke the Python that it ran in.");

export class Marker {
  constructor(
    private readonly course: string,
    private readonly papers: Paper[],
    private readonly kit: Kit,
    private readonly checker: Lib,
  ) {}

  /** Whatever goes wrong costs this row alone. */
  async mark(file: File): Promise<Row> {
    const row: Row = { file: file.name, student: "", saved: "", lessons: [] };
    const sandbox = new Sandbox(this.kit);
    try {
      const work = await readWork(file, this.course);
      row.student = work.student.trim().slice(0, LONGEST_NAME);
      row.studentId = work.studentId?.trim().slice(0, LONGEST_NAME);
      row.saved = work.saved.slice(0, LONGEST_NAME);
      for (const { exercises, questions } of this.papers) {
        const answers = markAnswers(questions, Object.values(work.answers));
        row.lessons.push({ exercises: await this.tryAll(exercises, work, sandbox), answers });
      }
      return row;
    } catch (error) {
      const known = error instanceof Refusal ? firstSentence(error.message) : undefined;
      const problem = known ?? (error instanceof LoadFailure ? NO_PYTHON : String(error));
      return { ...row, problem, lessons: [] };
    } finally {
      sandbox.close();
    }
  }

  private async tryAll(exercises: Exercise[], work: SavedWork, sandbox: Sandbox): Promise<Tried[]> {
    const saved = new Map(Object.entries(work.exercises));
    const codes: Record<string, string> = {};
    const verdicts: Record<string, Verdict> = {};
    const tasks = Object.fromEntries(exercises.map(({ spec }) => [spec.name, taskOf(spec)]));
    const tried: Tried[] = [];
    for (const { spec, starter } of exercises) {
      const { name } = spec;
      const entry = saved.get(name);
      const code = entry && entry.code !== entry.starter ? entry.code : starter;
      codes[name] = code.length > LONGEST_CODE ? "" : code;
      if (code === starter) verdicts[name] = NOT_STARTED;
      else if (code.length > LONGEST_CODE) verdicts[name] = TOO_LONG;
      else {
        const report = await sandbox.run(JSON.stringify({ name, codes, tasks }));
        verdicts[name] = await this.judge(spec, report, verdicts);
      }
      tried.push({ code: code === starter ? "" : code.slice(0, LONGEST_CODE), verdict: verdicts[name] });
    }
    return tried;
  }

  private async judge(spec: unknown, report: string | null, earlier: unknown): Promise<Verdict> {
    if (report === null || report.length > LONGEST_REPORT) return STOPPED;
    try {
      return await this.checker.call<Verdict>(MARK, [spec, report, earlier]);
    } catch (error) {
      if (error instanceof LoadFailure) throw error;
      return STOPPED;
    }
  }
}

/** What it takes to call the function. The right results stay out of the student's Python. */
function taskOf({ after, given, data, cases, generated }: Exercise["spec"]): object {
  const typed = cases.map((each) => ({ arguments: each.arguments }));
  return { after, given, data, cases: typed, generated: { arguments: generated.arguments } };
}

/** The rest of a refusal tells a student what to do. */
function firstSentence(message: string): string {
  return message.includes("“") && message.endsWith("”.") ? message : message.replace(/\. .*/s, ".");
}
