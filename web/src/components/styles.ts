// The styles that lib's output needs wherever it stands: in a course, another site or slides.
import "katex/dist/katex.css";
import "./colours.css";
import "./controls.css";
import "./formulas.css";
import "./mistake.css";
import "./tables.css";
