// The page on which students work their own tables. lib/showing/workbench is its other end.
import { ASSETS } from "./python/assets.ts";
import { Bench } from "./workbench/bench.ts";
import "./linked/linked.css";
import "./workbench/workbench.css";

const root = document.querySelector<HTMLElement>(".workbench");
if (root && ASSETS) new Bench(root, ASSETS).start();
else root?.prepend("To work your own table, open this page from the course's website.");
