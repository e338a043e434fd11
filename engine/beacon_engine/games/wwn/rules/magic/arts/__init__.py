"""The arts whose keys cannot say it all, in a file for each class."""
