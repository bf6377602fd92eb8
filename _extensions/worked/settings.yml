# _quarto.yml names this file under metadata-files. The manifest can't hold these settings, as
# quarto preview would then run no hook.
quarto-required: ">=1.9.0 <2.0.0"
filters:
  - worked
project:
  pre-render:
    - _extensions/worked/hooks.py before
  post-render:
    - _extensions/worked/hooks.py after
