// What every page loads: its fonts and the styles of its formulas.
import "katex/dist/katex.css";
import "./page/fonts.css";
