"""Cards of any game: their data, and finding one by what somebody typed."""
