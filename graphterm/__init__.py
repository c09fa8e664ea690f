"""Find the domain terms in Chinese or English documents."""
