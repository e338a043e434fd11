"""Steps, and the undoing, redoing and reworking of them."""
