"""A character between fights: wounds and healing, stores and powers, coma and rest."""
