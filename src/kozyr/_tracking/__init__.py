"""Following a deal from one seat's side."""
