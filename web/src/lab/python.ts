// The labs' Python. It is apart from lib's, which a student's code can therefore never reach.
import { Interpreter, Stopped } from "../python/interpreter.ts";
import type { Attempt, Outcome } from "./types.ts";

export { LoadFailure } from "../python/interpreter.ts";

// For each exercise that may be checked. limits.py stops a loop well before this, so only code that
// it can't interrupt gets this far.
const RUN_LIMIT_MS = 10_000;

const STOPPED: Outcome = {
  verdict: {
    status: "error",
    title: "Stopped",
    advice:
      "Your code ran too long or used too much memory. Look for a loop that never ends, " +
      "here or in an earlier exercise. Your code is safe, and Python will start afresh.",
    facts: [],
    line: null,
  },
  output: "",
  definitions: {},
  note: null,
  curve: [],
  alt: "",
};

export class Python extends Interpreter {
  async attempt(attempt: Attempt): Promise<Outcome> {
    try {
      const limit = RUN_LIMIT_MS * Object.keys(attempt.codes).length;
      return (await this.request(attempt, { limit })) as Outcome;
    } catch (error) {
      if (error instanceof Stopped) return STOPPED;
      throw error;
    }
  }
}
