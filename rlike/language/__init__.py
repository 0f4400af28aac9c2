"""R's expressions: read from formula text or the caller's bytecode, and written as R writes them."""
