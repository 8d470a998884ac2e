"""What lies in front of a camera, and whether it has come to rest."""
