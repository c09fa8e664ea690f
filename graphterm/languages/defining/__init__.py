"""The wordings by which a Chinese or English sentence defines a term.

They are matched against cleaned text, Simplified and with ASCII punctuation, a sentence a line.
Each language has `CUES`, one of which a word of the sentence must match, and `defined_in`.
"""
