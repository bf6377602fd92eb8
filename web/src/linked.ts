// A table in which each number opens its working.
import { enliven } from "./linked/viewer.ts";
import "./linked/linked.css";

for (const table of document.querySelectorAll<HTMLElement>(".linked")) enliven(table);
