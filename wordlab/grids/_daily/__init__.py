"""A snaking board for each day, graded through the week."""
