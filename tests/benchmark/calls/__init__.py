"""One module for each area, with a list called SURVEYS. Together they call every public function."""
