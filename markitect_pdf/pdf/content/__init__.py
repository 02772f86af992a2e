"""A content stream to runs, rules and image boxes."""
