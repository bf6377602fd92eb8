title: Worked
author: The Regression, Worked team
version: 1.4.0
quarto-required: ">=1.9.0 <2.0.0"
contributes:
  filters:
    - path: hold-back.lua
      at: pre-ast
    - path: math.lua
      at: pre-ast
    - formats.lua
