"""From what a camera or a phone sees to the events in a table's log."""
