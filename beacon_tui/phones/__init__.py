"""The players' phones: the page, and the server behind it. Nothing here loads until asked for."""
