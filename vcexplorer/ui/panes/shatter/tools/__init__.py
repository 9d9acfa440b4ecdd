"""The views under Explore, and the shatter test."""
