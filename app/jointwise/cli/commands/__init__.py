"""Each module is one command: its function `run`, named after the module. Heavy imports go inside it."""
