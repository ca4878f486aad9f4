"""Tracked people in, scores and segments out."""
