"""`worked preview`. It loads on first use, so `standby` starts without the server."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
