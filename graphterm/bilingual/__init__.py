"""From a text and its translation to pairs of Chinese and English terms."""
