"""What a player's reviewed matches tell about them. Only `counting` needs the review's kernels."""

__all__: list[str] = []
