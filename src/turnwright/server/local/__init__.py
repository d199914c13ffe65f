"""What playing on one's own computer adds to the server: the page, replays, and the designer's view."""
