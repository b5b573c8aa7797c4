"""Cheap labels: a guided recording, and drafts for review."""
