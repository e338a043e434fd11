"""One party across many fights: what a fight takes from its campaign, and brings back."""
