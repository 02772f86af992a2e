"""Pages of blocks to continuous text: joins over page ends, links to notes, levels and depths. It writes no markup."""
