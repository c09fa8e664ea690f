"""From tokens to the occurrence table: the strings that might be terms, and where they stand."""
