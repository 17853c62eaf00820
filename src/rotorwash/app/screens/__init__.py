"""The screens of the game. Each says what its page holds, and what choosing each thing does."""
