"""What a lesson imports. `__init__.pyi` lists the names.

They load on first use, so the `worked` command starts without numpy or matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
