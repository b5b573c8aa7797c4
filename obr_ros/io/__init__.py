"""Cameras, files and messages."""
