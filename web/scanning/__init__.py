"""From a camera, a phone or a photo to a table's events. It has no pages."""
