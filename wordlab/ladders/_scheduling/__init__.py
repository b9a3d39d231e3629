"""Choose the pairs of a calendar, rate its days, audit it and edit it."""
