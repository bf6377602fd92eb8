// The list of lessons needs the judge only after solutions are released.
export { markReleased } from "./questions/released.ts";
