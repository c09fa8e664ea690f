"""From documents to tokens: all that differs by language."""
