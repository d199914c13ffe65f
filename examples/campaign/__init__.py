"""The Last Lantern: a campaign of three missions. Play it with `python -m examples.campaign`."""
