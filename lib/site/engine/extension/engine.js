// A Quarto engine for {python} cells. Quarto turns the page into a notebook and back, as it does
// for Jupyter; in between, a Python that is already running fills the notebook in.

import { resolve } from "node:path";

const KERNEL = { kernelspec: { name: "python3", language: "python", display_name: "Python 3" } };
const CACHE_HOME = { darwin: "HOME", windows: "LOCALAPPDATA" }[Deno.build.os] ?? "XDG_CACHE_HOME";
const DIAGRAM = /```\s*\{(mermaid|dot|ojs)\b/;
const PREVIEW = Deno.env.has("WORKED_PREVIEW");
const HELD_PAGE = Deno.env.get("WORKED_HELD_PAGE");

const python = new Deno.Command(Deno.env.get("QUARTO_PYTHON"), {
  args: ["-m", "lib.site.engine.standby", Deno.env.get("WORKED_IMPORTS")],
  cwd: Deno.env.get("WORKED_COURSE"),
  stdin: "piped",
  stdout: "piped",
}).spawn();
python.unref();
const requests = python.stdin.getWriter();
const replies = python.stdout.getReader();

// Quarto rewrites the files in its cache each time it uses them, so two at once can't share one.
if (Deno.env.has("WORKED_CACHE")) Deno.env.set(CACHE_HOME, Deno.env.get("WORKED_CACHE"));

let released;

/** Wait until the preview needs its page. */
async function hold() {
  released ??= Deno.stdin.read(new Uint8Array(1));
  if ((await released) === null) Deno.exit();
}

// Quarto has started up and has read no page yet. With a held page, it goes on as far as that one.
if (PREVIEW && !HELD_PAGE) await hold();

let quarto;

function isHeld(file) {
  return Boolean(HELD_PAGE) && resolve(file) === resolve(HELD_PAGE);
}

async function markdownForFile(file) {
  if (isHeld(file)) await hold();
  return quarto.mappedString.fromFile(file);
}

/** Stop the render. Quarto would add its own stack to an Error that has a message. */
function stop(message) {
  quarto.console.error(message);
  throw new Error();
}

async function runCells(job) {
  // If Python has gone, the lack of a reply says so.
  requests.write(new TextEncoder().encode(`${JSON.stringify(job)}\n`)).catch(() => {});
  let reply = "";
  while (!reply.endsWith("\n")) {
    const { done, value } = await replies.read();
    if (done) stop(`${job.page}: Python stopped before the last cell.`);
    // Python's JSON is all ASCII, so a piece never ends within a character.
    reply += new TextDecoder().decode(value);
  }
  const { notebook, mistake } = JSON.parse(reply);
  return notebook ?? stop(mistake);
}

/** Whether the course has its own filter, or its own ways with tables. Those need the whole page. */
function isCustomised({ pandoc, render, metadata }) {
  const settings = Object.keys({ ...render, ...metadata });
  return (
    pandoc.filters?.length ||
    render["tbl-colwidths"] !== "auto" ||
    settings.some((name) => /^((tbl-)?cap-location|html-table-processing)$/.test(name))
  );
}

function withPrewriting(pandoc, { format, projectDir }) {
  if (format.pandoc.to !== "html" || isCustomised(format)) return pandoc;
  const path = resolve(projectDir, "_extensions/worked/prewrite.lua");
  return { ...pandoc, filters: [{ at: "pre-ast", path }] };
}

async function execute(options) {
  const { target, format } = options;
  const mayBeEarly = !PREVIEW || format.metadata["worked-warm-up"];
  if (!(mayBeEarly || released)) stop(`${target.source}: Quarto read this page too early.`);
  let notebook = await quarto.jupyter.quartoMdToJupyter(target.markdown.value, true, {
    config: { jupyter: KERNEL },
  });
  if (format.execute.enabled !== false) {
    notebook = await runCells({
      notebook,
      published: !PREVIEW,
      copy: options.projectDir,
      page: target.source,
      folder: options.cwd,
      options: format.execute,
    });
  }
  const assets = quarto.jupyter.assets(target.input, format.pandoc.to);
  const result = await quarto.jupyter.toMarkdown(notebook, {
    executeOptions: options,
    language: "python",
    assets,
    execute: format.execute,
    keepHidden: format.render["keep-hidden"],
    toHtml: quarto.format.isHtmlCompatible(format),
    toLatex: quarto.format.isLatexOutput(format.pandoc),
    toMarkdown: quarto.format.isMarkdownOutput(format),
    toIpynb: quarto.format.isIpynbOutput(format.pandoc),
    toPresentation: quarto.format.isPresentationOutput(format.pandoc),
    figFormat: format.execute["fig-format"],
    figDpi: format.execute["fig-dpi"],
    figPos: format.render["fig-pos"],
  });
  const markdown = result.cellOutputs.map((cell) => cell.markdown).join("");
  // Quarto goes on to match each line of this with the target's, which is slow when cells have
  // written many. It needs that only to say where a diagram's cell has a mistake.
  if (!DIAGRAM.test(markdown)) target.markdown = quarto.mappedString.fromString(markdown);
  return {
    engine: "jupyter",
    markdown,
    supporting: [`${assets.base_dir}/${assets.supporting_dir}`],
    filters: [],
    pandoc: withPrewriting(result.pandoc, options),
    includes: quarto.jupyter.resultIncludes(options.tempDir, result.dependencies),
    preserve: result.htmlPreserve ?? {},
    postProcess: true,
  };
}

export default {
  name: "worked",
  defaultExt: ".qmd",
  defaultYaml: () => [],
  defaultContent: () => [],
  validExtensions: () => [".qmd"],
  // Quarto reads a page to choose its engine, unless one claims it unseen.
  claimsFile: isHeld,
  claimsLanguage: (language) => language === "python",
  canFreeze: false,
  generatesFigures: true,
  init(api) {
    quarto = api;
  },
  launch() {
    return {
      // Under this name Quarto validates cell options as it does for Jupyter.
      name: "jupyter",
      canFreeze: false,
      markdownForFile,
      target: async (file, _quiet, markdown = quarto.mappedString.fromFile(file)) => ({
        source: file,
        input: file,
        markdown,
        metadata: quarto.markdownRegex.extractYaml(markdown.value),
      }),
      partitionedMarkdown: async (file) =>
        quarto.markdownRegex.partition(await Deno.readTextFile(file)),
      execute,
      dependencies: async () => ({ includes: {} }),
      postprocess: async (options) => quarto.text.postProcessRestorePreservedHtml(options),
    };
  },
};
