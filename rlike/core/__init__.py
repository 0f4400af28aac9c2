"""What every layer needs: generics, errors and warnings, options, and the caller's scope."""
