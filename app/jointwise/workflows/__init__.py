"""The jobs, without widgets."""
