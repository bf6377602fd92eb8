-- What the pre-render hook has noted about the page that is being rendered.
return function()
  local project = quarto.project.directory
  if not project then return nil end
  local page = pandoc.path.make_relative(quarto.doc.input_file, project)
  local file = io.open(pandoc.path.join { project, ".quarto", "worked", "pages", page .. ".json" })
  if not file then return nil end
  local record = quarto.json.decode(file:read("a"))
  file:close()
  return record
end
