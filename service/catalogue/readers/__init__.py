"""One reader for each kind of source. Each yields records, headings or entries of the LCSH list."""
