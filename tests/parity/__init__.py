"""Runs transcripts of recorded R answers, and records new ones."""
