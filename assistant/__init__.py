"""Cards, rules, tables and storage. Internal: programs use the commands and the HTTP API."""
