"""The form in which a trigger is made or changed."""
