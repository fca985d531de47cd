"""Packages, drawings, charts and paragraphs of Office Open XML and OpenDocument."""
