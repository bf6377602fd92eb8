from .command import preview as preview
