// lib's Markdown as elements, set as Quarto and lib/extension/finishing set it in a lesson.
import { Marked, type RendererObject, type Tokens } from "marked";
import { tiePunctuation } from "../components/punctuation.ts";
import { watchScrolling } from "../components/scrolling.ts";
import { escaped, PANDOC } from "./pandoc.ts";

const AS_QUARTO: RendererObject = {
  br: () => "<br>\n",
  code: ({ lang, text }) => (lang === "{=html}" ? text : false),
  tablecell({ header, align, tokens }) {
    const tag = header ? "th" : "td";
    const style = align ? ` style="text-align: ${align};"` : "";
    return `<${tag}${style}>${this.parser.parseInline(tokens)}</${tag}>`;
  },
};

// lib escapes every header and cell. Should it ever miss one, that still stays text.
const asText = ({ raw }: Tokens.Generic) => escaped(raw);
const NO_MARKUP: RendererObject = {
  html: asText,
  image: asText,
  // A regression table's numbers link to their workings.
  link: (token) => (/^#working-[\w-]+$/.test(token.href) ? false : asText(token)),
};

const forAuthors = new Marked(PANDOC, { renderer: AS_QUARTO });
const forData = new Marked(PANDOC, { renderer: AS_QUARTO }, { renderer: NO_MARKUP });

/**
 * Typeset Markdown, ready to go into `main`.
 *
 * Links, images and inline HTML work only if it is `authored`: from the course, not from a reader.
 */
export function render(markdown: string, { authored = false } = {}): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = (authored ? forAuthors : forData).parse(markdown, { async: false });
  const content = document.adoptNode(template.content);
  for (const table of content.querySelectorAll("table:not([class])")) {
    table.className = "caption-top table table-sm table-striped small";
  }
  for (const list of content.querySelectorAll("ol")) list.type ||= "1";
  tiePunctuation(content);
  watchScrolling(content);
  return content;
}
