"""The pages that pack drafts of any game share."""
