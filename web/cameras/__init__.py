"""The Cameras pages, and cameras on other computers."""
