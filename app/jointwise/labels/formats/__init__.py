"""One module a format. `read` turns text into a `Sheet` and `write` does the reverse; `files` chooses."""
