"""The screen that shares a table with the phones. It is imported only once one is shared."""
