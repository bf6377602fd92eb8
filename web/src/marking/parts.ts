// What the marking page's controls share.

import { buttonsOf } from "../dom.ts";

export const button = buttonsOf("marking-button");

export const counted = (count: number, noun = "file") => `${count} ${noun}${count === 1 ? "" : "s"}`;
