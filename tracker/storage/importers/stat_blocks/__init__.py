"""Reads stat blocks as books, PDFs and notes have them."""
