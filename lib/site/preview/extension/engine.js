// The preview's Quarto engine for {python} cells. Quarto turns the page into a notebook and back,
// as it does for Jupyter; in between, a Python that is already running fills the notebook in.

import { cpSync, existsSync, renameSync } from "node:fs";

const KERNEL = { kernelspec: { name: "python3", language: "python", display_name: "Python 3" } };

const python = new Deno.Command(Deno.env.get("QUARTO_PYTHON"), {
  args: ["-m", "lib.site.preview.standby", Deno.env.get("WORKED_IMPORTS")],
  cwd: Deno.env.get("WORKED_COURSE"),
  stdin: "piped",
  stdout: "piped",
}).spawn();
python.unref();

// Quarto has started up and has read no page yet. It waits here until the preview needs one.
if ((await Deno.stdin.read(new Uint8Array(1))) === null) Deno.exit();

let quarto;

// Quarto compiles the themes for every render, and has no setting to keep them. The preview carries
// them from one render to the next until a style sheet is saved. Their folder is no documented part
// of Quarto, so only speed may depend on it.
const KEPT_THEMES = Deno.env.get("WORKED_THEMES");
let themes;

function copyOnce(from, to) {
  if (!existsSync(from) || existsSync(to)) return;
  // A save can stop this render halfway through the copy.
  cpSync(from, `${to}-${Deno.pid}`, { recursive: true });
  renameSync(`${to}-${Deno.pid}`, to);
}

/** Stop the render. Quarto would add its own stack to an Error that has a message. */
function stop(message) {
  quarto.console.error(message);
  throw new Error();
}

async function runCells(job) {
  const sent = new Blob([JSON.stringify(job)]).stream().pipeTo(python.stdin);
  const [reply] = await Promise.all([new Response(python.stdout).text(), sent.catch(() => {})]);
  if (!reply) stop(`${job.page}: Python stopped before the last cell.`);
  const { notebook, mistake } = JSON.parse(reply);
  return notebook ?? stop(mistake);
}

async function execute(options) {
  const { target, format } = options;
  let notebook = await quarto.jupyter.quartoMdToJupyter(target.markdown.value, true, {
    config: { jupyter: KERNEL },
  });
  if (format.execute.enabled !== false) {
    notebook = await runCells({
      notebook,
      mirror: options.projectDir,
      page: target.source,
      folder: options.cwd,
      options: format.execute,
    });
  }
  themes = `${options.project?.temp?.baseDir}/sass`;
  copyOnce(KEPT_THEMES, themes);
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
  });
  return {
    engine: "jupyter",
    markdown: result.cellOutputs.map((cell) => cell.markdown).join(""),
    supporting: [`${assets.base_dir}/${assets.supporting_dir}`],
    filters: [],
    includes: quarto.jupyter.resultIncludes(options.tempDir, result.dependencies),
    preserve: result.htmlPreserve ?? {},
    postProcess: true,
  };
}

async function postprocess(options) {
  quarto.text.postProcessRestorePreservedHtml(options);
  copyOnce(themes, KEPT_THEMES);
}

export default {
  name: "worked",
  defaultExt: ".qmd",
  defaultYaml: () => [],
  defaultContent: () => [],
  validExtensions: () => [".qmd"],
  claimsFile: () => false,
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
      markdownForFile: async (file) => quarto.mappedString.fromFile(file),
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
      postprocess,
    };
  },
};
