"""What every page uses: who is asking, forms, live updates and the page frame."""
