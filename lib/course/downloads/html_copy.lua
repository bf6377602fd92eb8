-- Leave the document as HTML too, so that what is checked is what is printed, from one reading.
function Pandoc(document)
  local file <close> = assert(io.open("copy.html", "wb"))
  file:write(pandoc.write(document, "html", { html_math_method = "katex", wrap_text = "none" }))
end
