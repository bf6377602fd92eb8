import { buttonsOf } from "../dom.ts";

export const button = buttonsOf("lab-button");
