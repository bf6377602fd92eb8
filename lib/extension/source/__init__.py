"""Read what an instructor wrote: settings, pages with their includes, cells and options."""
